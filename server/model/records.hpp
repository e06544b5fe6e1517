// The records that lobbies produce for storage. Storing one is idempotent.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <variant>

#include "common/protocol/messages.hpp"
#include "common/protocol/replay.hpp"
#include "server/model/cup.hpp"

namespace stampede::server {

/// A player's public key.
using PlayerKey = Bytes;

/// The level of a player who has not yet met a filler bot.
inline constexpr int initial_level = 30;

/// Where a race's seed came from, which decides the boards that its runs reach.
enum class Seeding : std::uint8_t { fresh, chosen, daily };

struct NameClaim {
    PlayerKey key;
    std::string name;
};

struct RunRecord {
    std::string id;
    std::string race_id;
    Seeding seeding = Seeding::fresh;
    protocol::EntrantKind kind = protocol::EntrantKind::person;
    /// Empty for fillers and ghosts.
    PlayerKey key;
    std::string name;
    int place = 0;
    replay::Replay replay;
    /// For a ghost: the id of the run that it replays.
    std::string source_run_id;
    /// The player who has won the race and is still running, if there is one.
    PlayerKey leader_key;
};

/// Follows the last run of a race.
struct RaceEnd {
    std::string race_id;
    /// A quick race that was not interrupted, and so is rated.
    bool quick = false;
};

/// Only the spool of release 1.0 has these.
struct SeriesWin {
    std::string race_id;
    PlayerKey key;
    int races = 0;
    int points = 0;
};

struct LevelChange {
    PlayerKey key;
    int level = 0;
};

using Record = std::variant<NameClaim, RunRecord, RaceEnd, SeriesWin, LevelChange, CupRecord>;

struct DatedRecord {
    std::chrono::sys_seconds timestamp;
    Record record;
};

/// What to tell a player about a run that is stored.
struct Receipt {
    PlayerKey key;
    protocol::RunSaved saved;
    /// The run was stored by an earlier batch, and `saved` has only its id and the rating.
    bool is_rating_update = false;
};

}  // namespace stampede::server
