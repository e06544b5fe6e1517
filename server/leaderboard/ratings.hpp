// Stores the skill ratings. Each function runs in the caller's transaction.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "server/leaderboard/ranking_writer.hpp"
#include "server/model/records.hpp"
#include "server/storage/calendar.hpp"

namespace stampede::server {

struct StoredRating {
    double mean = 0;
    double deviation = 0;
    std::int64_t races = 0;
};

struct QuickRaceEnd {
    /// The race's serial key.
    std::int64_t race = 0;
    Date day;
};

std::optional<StoredRating> find_rating(sql::Database& database, PlayerId player);

/// Updates the ratings of the human players of `races`. Returns a receipt with each new rating.
std::vector<Receipt> rate_races(sql::Database& database, RankingWriter& rankings,
                                std::span<const QuickRaceEnd> races);

/// Rates again the first rated race of `races`, which are serial keys, and every later race, since a rating
/// depends on the rivals' earlier ones.
void recompute_ratings(sql::Database& database, const std::set<std::int64_t>& races);
void recompute_all_ratings(sql::Database& database);

}  // namespace stampede::server
