#pragma once

#include <string>
#include <vector>

#include "common/protocol/messages.hpp"
#include "server/model/access_rules.hpp"

namespace stampede::server {

/// A lobby as the rest of a fleet sees it.
struct FleetLobby {
    /// HOST:PORT of the server that holds it.
    std::string server;
    protocol::LobbyListing listing;
    bool listed = false;

    bool operator==(const FleetLobby&) const = default;
};

/// What the other servers of a fleet, and the host's admin commands, have put in the database.
struct FleetUpdate {
    std::vector<FleetLobby> lobbies;
    std::vector<std::string> servers;
    AccessRules access;
};

}  // namespace stampede::server
