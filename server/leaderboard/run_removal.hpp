// Removes and restores runs, and keeps places, boards and ratings consistent, in the caller's write
// transaction.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "server/leaderboard/history.hpp"

namespace stampede::server {

/// Oldest first.
std::vector<StoredRun> load_all_player_runs(sql::Database& database, PlayerId player);

/// Whether `ghost` replays `run`.
bool is_ghost_of(const StoredRun& ghost, const StoredRun& run);

/// Closes the gaps that removed runs leave in the places of `races`, which are serial keys.
void renumber_places(sql::Database& database, const std::set<std::int64_t>& races);

/// Runs `change`, which may add, remove or modify runs of `players`, and then recomputes what depends on the
/// runs that differ: the players' board entries and run counts, and all ratings.
void change_player_runs(sql::Database& database, std::span<const PlayerId> players,
                        const std::function<void()>& change);

/// Deletes `runs` and their ghosts, leaves tombstones and renumbers their rivals' places. With an `owner`,
/// keeps a copy for `restore_hidden_runs`. Call these two inside `change_player_runs`.
void withdraw_runs(sql::Database& database, std::span<const StoredRun> runs,
                   std::optional<PlayerId> owner = std::nullopt);
void restore_hidden_runs(sql::Database& database, PlayerId owner);

}  // namespace stampede::server
