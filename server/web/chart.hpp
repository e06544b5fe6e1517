#pragma once

#include <span>

#include <boost/json/value.hpp>

#include "server/leaderboard/history.hpp"

namespace stampede::server {

/// Returns the model for the chart in templates/player.html: the results in the most frequent game of `runs`,
/// with the oldest on the left and the best at the top. `runs` are one player's, newest first, and the record
/// line starts from the best run before them. Returns null if there are fewer than two results.
boost::json::value make_progress_chart(sql::Database& database, std::span<const StoredRun> runs);

}  // namespace stampede::server
