#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/core/profile/profile_store.hpp"
#include "client/core/profile/scores.hpp"
#include "client/core/profile/settings.hpp"
#include "client/core/session/known_servers.hpp"
#include "common/art/appearance.hpp"
#include "common/protocol/signer.hpp"
#include "common/util/result.hpp"

namespace stampede::client {

/// The platform's implementations of one profile's key and storage. No pointer is null.
struct ProfileBackend {
    /// Where the profile is stored, for display.
    std::string location;
    std::shared_ptr<const protocol::Signer> signer;
    std::unique_ptr<ProfileStore> profile_store;
    std::unique_ptr<ReplayStore> replay_store;
    std::unique_ptr<KnownServerStore> known_server_store;
};

/// One player's identity and saved data.
struct Profile {
    /// Loads the settings, scores and known servers, and adds each load error to `warnings`.
    Profile(std::string profile_id, ProfileBackend backend);

    /// The chosen name, or else a name derived from the public key.
    [[nodiscard]] std::string get_name() const;
    /// The chosen colour and hat. One that is not chosen is derived from the key.
    [[nodiscard]] art::Appearance get_appearance() const;
    Result<> save_settings() { return store->save_settings(settings); }

    std::string id;
    std::string location;
    std::shared_ptr<const protocol::Signer> signer;
    std::unique_ptr<ProfileStore> store;
    std::unique_ptr<ReplayStore> replays;
    Settings settings;
    Scores scores;
    KnownServers servers;
    /// Messages for the player about opening the profile.
    std::vector<std::string> warnings;
};

}  // namespace stampede::client
