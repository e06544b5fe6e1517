// The state that the servers of a fleet exchange through their database. Liveness uses only the database's
// clock, so the servers' clocks need not agree.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/model/fleet_update.hpp"
#include "server/storage/sql.hpp"

namespace stampede::server {

struct FleetMember {
    /// Random for each process.
    std::string id;
    /// HOST:PORT, which other servers may have too.
    std::string address;
};

/// Keeps one server's lobbies in the database up to date, writing only what has changed.
class FleetPublisher {
public:
    /// If the database `is_shared` by a fleet, the server is announced even while it has no lobbies.
    FleetPublisher(FleetMember self, bool is_shared) : self_(std::move(self)), is_shared_(is_shared) {}

    /// `now` is a steady-clock reading, used only to schedule heartbeats.
    void publish_lobbies(sql::Database& database, const std::vector<FleetLobby>& lobbies, Time now);
    void withdraw_server(sql::Database& database) const;

private:
    /// Returns whether the server's row already existed.
    bool send_heartbeat(sql::Database& database) const;

    FleetMember self_;
    bool is_shared_;
    /// By lobby code. Unset if the stored rows are unknown, as after a restart or a failed commit.
    std::optional<std::map<std::string, FleetLobby>> published_;
    Time next_heartbeat_at_{};
};

/// The address of a server that runs races on this database; empty if there is none.
std::string find_game_server(sql::Database& database);

/// The address of the other server that has this lobby; empty if none has.
std::string find_lobby_server(sql::Database& database, const std::string& code, const std::string& own_id);

/// Excludes the server `own_id`, and those whose heartbeat has timed out.
FleetUpdate load_fleet_update(sql::Database& database, const std::string& own_id);

}  // namespace stampede::server
