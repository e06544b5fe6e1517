#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "server/control/lobby_router.hpp"
#include "server/model/player_store.hpp"

namespace stampede::server {

/// Supplies each lobby with its cup's table, as the database computes it from the stored runs.
class CupCoordinator {
public:
    /// How many unchanged cups are read again each second, in turn, so that moderation reaches their lobbies.
    static constexpr std::size_t polls_per_second = 8;
    /// Leaves the database reader free for logins.
    static constexpr int max_pending_reads = 32;

    CupCoordinator(LobbyDirectory& directory, LobbyRouter& router, PlayerStore& store)
        : directory_(directory), router_(router), store_(store) {}

    /// Resumes the cup that the standing lobby `lobby` had when the server last stopped, if any.
    void resume_standing_cup(LobbyId lobby);
    /// Call it for each record that `lobby` saves.
    void handle_record(LobbyId lobby, const CupRecord& record);
    /// Reads the tables of the cups that have changed. Call it after records have been stored.
    void refresh_changed_tables();
    /// Call it once a second.
    void poll_tables();

private:
    struct TrackedCup {
        std::string id;
        std::int64_t revision = 0;
        /// It has races and is open, so its lobby must not close before it has saved its last record.
        bool is_in_progress = false;
        bool is_reading = false;
    };

    void read_table(LobbyId lobby);
    void handle_table(LobbyId lobby, Result<CupTable> table);

    LobbyDirectory& directory_;
    LobbyRouter& router_;
    PlayerStore& store_;
    std::map<LobbyId, TrackedCup> cups_;
    /// The lobbies whose latest record is not known to be stored.
    std::set<LobbyId> changed_lobbies_;
    /// The standing lobbies whose stored cup could not be read yet.
    std::set<LobbyId> unresumed_lobbies_;
    LobbyId last_polled_lobby_ = 0;
    int pending_read_count_ = 0;
};

}  // namespace stampede::server
