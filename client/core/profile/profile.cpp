#include "client/core/profile/profile.hpp"

#include <array>
#include <cstdint>
#include <format>
#include <utility>

#include "common/util/bytes.hpp"

namespace stampede::client {
namespace {

std::string make_default_name(BytesView public_key) {
    constexpr std::array adjectives{"Swift", "Bold", "Dusty", "Tiny", "Mighty", "Sly",   "Jolly", "Rusty",
                                    "Brisk", "Wild", "Lucky", "Calm", "Spiky",  "Zippy", "Grand", "Nimble"};
    constexpr std::array nouns{"Rex", "Raptor", "Stego", "Trike", "Bronto", "Dodo", "Compy", "Spino"};
    const std::uint32_t bits = read_u32(public_key);
    return std::format("{} {} {}", adjectives.at(bits % adjectives.size()),
                       nouns.at((bits >> 8U) % nouns.size()), (bits >> 16U) % 90 + 10);
}

}  // namespace

Profile::Profile(std::string profile_id, ProfileBackend backend)
    : id(std::move(profile_id)),
      location(std::move(backend.location)),
      signer(std::move(backend.signer)),
      store(std::move(backend.profile_store)),
      replays(std::move(backend.replay_store)),
      settings(store->load_settings()),
      scores(*store, *replays),
      servers(std::move(backend.known_server_store)) {
    for (const std::string& error :
         {settings.load_error, scores.get_load_error(), servers.get_load_error()}) {
        if (!error.empty()) warnings.push_back(error);
    }
}

std::string Profile::get_name() const {
    return settings.name.empty() ? make_default_name(signer->get_public_key()) : settings.name;
}

art::Appearance Profile::get_appearance() const {
    const std::uint32_t bits = read_u32(signer->get_public_key());
    return {settings.colour.value_or(static_cast<std::uint8_t>((bits >> 24U) % art::colour_names.size())),
            settings.hat.value_or(static_cast<std::uint8_t>((bits >> 12U) % art::hat_names.size()))};
}

}  // namespace stampede::client
