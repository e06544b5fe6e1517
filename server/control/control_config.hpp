#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "server/game/shard_messages.hpp"

namespace stampede::server {

struct ControlConfig {
    std::size_t max_players = 10'000;
    std::size_t max_lobbies = 10'000;
    std::vector<LobbyConfig> standing_lobbies;
    /// HOST:PORT, by which the rest of a fleet knows this server.
    std::string own_address;
    /// Called after a player has opened a lobby that has a code, which the fleet must learn.
    std::function<void()> on_code_issued = [] {};
    /// Called after a lobby's host has kicked the player with this key.
    std::function<void(const PlayerKey&)> on_kick = [](const PlayerKey&) {};
};

}  // namespace stampede::server
