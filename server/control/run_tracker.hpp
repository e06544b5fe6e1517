#pragma once

#include "server/control/player_registry.hpp"
#include "server/model/player_store.hpp"

namespace stampede::server {

/// Passes the lobbies' records to the store, and tells each player when their run is stored.
class RunTracker {
public:
    RunTracker(PlayerRegistry& players, PlayerStore& store) : players_(players), store_(store) {}

    void handle_record(event::RecordProduced produced, Time now);
    /// Ignored if the player has left the run's lobby.
    void handle_receipt(Receipt receipt);

private:
    PlayerRegistry& players_;
    PlayerStore& store_;
};

}  // namespace stampede::server
