#include "client/browser/browser_platform.hpp"

#include <format>

#include "client/browser/host.hpp"
#include "client/browser/stores.hpp"
#include "client/core/profile/player_key.hpp"
#include "common/util/text.hpp"

namespace stampede::browser {
namespace {

constexpr std::string_view key_file_name = "stampede-player.key";

/// A page served over plain HTTP has no Web Crypto, so the page signs with a library.
class PageSigner final : public protocol::Signer {
public:
    explicit PageSigner(Bytes secret)
        : secret_(std::move(secret)),
          public_key_(*host::take_string(host::derive_public_key(secret_.data()))) {}

    [[nodiscard]] const Bytes& get_public_key() const override { return public_key_; }
    [[nodiscard]] Bytes sign(BytesView message) const override {
        return *host::take_string(
            host::sign_message((secret_ + public_key_).data(), message.data(), message.size()));
    }

private:
    Bytes secret_;
    Bytes public_key_;
};

/// Its table "profiles" has the ids, the last one opened first.
ProfileStorage get_origin_storage() {
    return ProfileStorage("origin");
}

ProfileStorage get_profile_storage(const std::string& id) {
    return ProfileStorage("profiles/" + id);
}

/// The newest key is the last row, so that one which is damaged stays stored.
std::optional<Bytes> load_secret(const ProfileStorage& storage) {
    const ProfileStorage::Table table = storage.load_table("key");
    return table.empty() ? std::nullopt : client::parse_player_key(table.back().front());
}

Result<> save_secret(const ProfileStorage& storage, BytesView secret) {
    ProfileStorage::Table table = storage.load_table("key");
    table.push_back({std::string(trim_whitespace(client::format_player_key(secret)))});
    return storage.save_table("key", table);
}

void mark_last_opened(const std::string& id) {
    ProfileStorage::Table table = get_origin_storage().load_table("profiles");
    std::erase(table, ProfileStorage::Row{id});
    table.insert(table.begin(), ProfileStorage::Row{id});
    (void)get_origin_storage().save_table("profiles", table);
}

}  // namespace

Result<client::LocalServer> BrowserPlatform::open_local_server(
    const std::optional<std::string>& /*host_name*/) {
    return make_error("A browser cannot run a server.");
}

Result<client::Profile> BrowserPlatform::open_profile(std::string_view id, const std::string& player_name) {
    const std::vector<std::string> ids = list_profile_ids();
    const std::string fallback_id = ids.empty() ? default_profile_id : ids.front();
    const auto profile_id = parse_player_name(id.empty() ? fallback_id : fold_case(id));
    if (!profile_id) return make_error(profile_id.error());
    const ProfileStorage storage = get_profile_storage(*profile_id);

    std::vector<std::string> warnings;
    auto secret = load_secret(storage);
    if (!secret) {
        if (!storage.load_table("key").empty() || !storage.load_table("servers").empty())
            warnings.emplace_back(
                "The key in this browser's storage is damaged or missing, so you have a new one. If you have exported the old one, import it under Settings.");
        secret = Bytes(client::player_secret_size, '\0');
        host::fill_random(secret->data(), secret->size());
        if (const auto saved = save_secret(storage, *secret); !saved) warnings.push_back(saved.error());
    }
    mark_last_opened(*profile_id);

    client::ProfileBackend backend{.location = "this browser",
                                   .signer = std::make_shared<PageSigner>(*secret)};
    attach_stores(backend, storage);
    client::Profile profile(*profile_id, std::move(backend));
    profile.warnings.append_range(warnings);
    profile.settings.server = transport_.get_server().format_authority();
    if (!player_name.empty() && player_name != profile.settings.name) {
        if (const std::string old_name = std::exchange(profile.settings.name, player_name); !old_name.empty())
            profile.warnings.push_back(
                std::format("This link has changed your name from {} to {}. Settings can change it back.",
                            old_name, player_name));
        if (const auto saved = profile.save_settings(); !saved) profile.warnings.push_back(saved.error());
    }
    return profile;
}

std::vector<std::string> BrowserPlatform::list_profile_ids() {
    std::vector<std::string> ids;
    for (const ProfileStorage::Row& row : get_origin_storage().load_table("profiles")) {
        if (parse_player_name(row.front())) ids.push_back(row.front());
    }
    return ids;
}

std::string BrowserPlatform::export_player_key(const client::Profile& profile) {
    const auto secret = load_secret(get_profile_storage(profile.id));
    if (!secret) return "The key is no longer in this browser's storage.";
    const std::string content = client::format_player_key(*secret);
    host::download_file(key_file_name.data(), key_file_name.size(), content.data(), content.size());
    return std::format("Your key is in your downloads, as {}.", key_file_name);
}

Result<> BrowserPlatform::create_profile(const std::string& id, BytesView secret) {
    const ProfileStorage storage = get_profile_storage(id);
    return load_secret(storage) == secret ? Result<>() : save_secret(storage, secret);
}

Result<Bytes> BrowserPlatform::read_chosen_file(const std::string& path, std::size_t max_size) {
    auto content = host::take_string(host::take_chosen_file());
    if (!content) return make_error(std::format("{} cannot be read. Choose it again.", path));
    if (content->size() > max_size)
        return make_error(std::format("{} is larger than the limit of {} bytes.", path, max_size));
    return std::move(*content);
}

Result<client::NamedReplay> BrowserPlatform::load_replay_file(const std::string& path) {
    return read_chosen_file(path, replay::max_file_size).and_then([&path](const Bytes& content) {
        return replay::decode_verified_replay(content)
            .transform([&path](replay::Replay run) {
                return client::NamedReplay{std::move(run), path.substr(0, path.rfind('.'))};
            })
            .transform_error(
                [&path](const std::string& error) { return std::format("{}: {}", path, error); });
    });
}

std::uint64_t BrowserPlatform::generate_seed() {
    std::uint64_t seed = 0;
    host::fill_random(&seed, sizeof(seed));
    return seed;
}

}  // namespace stampede::browser
