#pragma once

#include <string>
#include <unordered_map>

#include "server/control/connection_manager.hpp"
#include "server/model/address_rate_limit.hpp"

namespace stampede::server {

/// Admits viewers: clients without a name that watch a lobby. A viewer takes no seat and is no player.
class ViewerRegistry {
public:
    static constexpr int max_viewers_per_lobby = 256;

    ViewerRegistry(LobbyDirectory& directory, LobbyRouter& router) : directory_(directory), router_(router) {}

    /// Answers `request`, for the lobby `code`, with Joined, Redirect or Refusal. Returns true for Joined.
    /// The connection must not be a viewer already.
    [[nodiscard]] bool add_viewer(const ClientRequest& request, std::string_view code, Time now);
    /// Does nothing unless the connection is a viewer.
    void remove_viewer(ConnectionId id);

private:
    struct Viewer {
        std::shared_ptr<Connection> connection;
        LobbyId lobby = 0;
    };

    LobbyDirectory& directory_;
    LobbyRouter& router_;
    std::unordered_map<ConnectionId, Viewer> viewers_;
    /// Apart from the players' limit, so that a screen that retries a closed lobby cannot lock them out.
    AddressRateLimit wrong_code_limit_{60, 2s};
};

}  // namespace stampede::server
