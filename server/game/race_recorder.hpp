#pragma once

#include "server/game/roster.hpp"

namespace stampede::server {

/// Turns a lobby's results into records for storage.
class RaceRecorder {
public:
    RaceRecorder(LobbyId lobby, Roster& roster, ShardContext& context)
        : lobby_(lobby), roster_(roster), context_(context) {}

    /// Records the run in `seat`, whose place must be final, and its player's new level.
    void record_run(const Race& race, Race::Seat seat);
    /// Follows the last `record_run` of `race`.
    void record_race_end(const Race& race, protocol::LobbyKind kind);

private:
    void emit_record(const Race& race, Record record, bool should_store = true);

    LobbyId lobby_;
    Roster& roster_;
    ShardContext& context_;
};

}  // namespace stampede::server
