// The scoring of a cup, as a function of its races' runs. docs/cups.md states the rules.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "server/model/cup.hpp"

namespace stampede::server {

/// A player's run in a race of a cup.
struct CupRun {
    std::int64_t player = 0;
    Bytes key;
    std::string name;
    /// Only its order among the race's runs matters: lower is better.
    int place = 0;
    /// Empty for a Survival winner who is still running.
    std::string run_id;
};

/// A race that is not voided, with the runs of the players who have not been removed.
struct CupRound {
    int advance_count = 0;
    std::vector<CupRun> runs;
};

/// Returns a row for each player who counts in any of `rounds`, in order of rank and then of player id.
std::vector<CupTable::Row> compute_cup_standings(protocol::CupFormat format,
                                                 std::span<const CupRound> rounds);

}  // namespace stampede::server
