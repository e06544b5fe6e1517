// Queries for stored runs and races. They run in the caller's transaction.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/leaderboard/rankings.hpp"
#include "server/model/records.hpp"
#include "server/storage/calendar.hpp"

namespace stampede::server {

/// The run that a ghost replays.
struct GhostSource {
    std::string run_id;
    /// 0 for a filler.
    PlayerId player = 0;
    std::string name;
};

struct RatingChange {
    int rating = 0;
    int change = 0;
};

struct StoredRun {
    /// The serial key, which increases in the order of storage.
    std::int64_t number = 0;
    std::string id;
    std::string race_id;
    /// 0 for a filler or a ghost.
    PlayerId player = 0;
    std::string name;
    int place = 0;
    Timestamp timestamp;
    RunFacts facts;
    Bytes replay;
    /// The serial key of the race.
    std::int64_t race_number = 0;
    /// For a ghost, if its original is known.
    std::optional<GhostSource> source;
    /// The player's rating after the race, if the race changed it.
    std::optional<RatingChange> rating;
};

struct RaceProgress {
    bool has_ended = false;
    /// Before the end: the player who has won and is still running, if any.
    std::optional<PlayerId> leader;
    std::optional<std::string> leader_name;
};

struct StoredSeriesWin {
    std::string race_id;
    PlayerId player = 0;
    std::string name;
    int races = 0;
    int points = 0;
    Timestamp timestamp;
};

struct DailyCourse {
    Date day;
    std::string seed;
    /// The version under which it was first raced.
    sim::RulesVersion rules_version = 0;
};

std::optional<StoredRun> find_run(sql::Database& database, std::string_view id);
/// In order of place.
std::vector<StoredRun> load_race_runs(sql::Database& database, std::string_view race_id);
/// At most `limit` runs whose `number` is less than `before`, newest first.
std::vector<StoredRun> load_player_runs(sql::Database& database, PlayerId player, std::int64_t before,
                                        int limit);
/// At most `limit` runs whose `number` is greater than `after`, oldest first.
std::vector<StoredRun> load_player_runs_after(sql::Database& database, PlayerId player, std::int64_t after,
                                              int limit);
/// The best ranked run of the player of `run` before it, with the same game, rules, kind and seeding.
std::optional<StoredRun> find_best_earlier_run(sql::Database& database, const StoredRun& run);
/// The latest runs of players, newest first.
std::vector<StoredRun> load_recent_runs(sql::Database& database, int limit);
RaceProgress load_race_progress(sql::Database& database, std::int64_t race_number);
/// The runs of the ghosts that have been raced on this seed.
std::vector<StoredRun> load_ghost_runs(sql::Database& database, std::uint64_t seed);
/// At most `limit` runs whose `number` is greater than `after`, oldest first.
std::vector<StoredRun> load_runs_after(sql::Database& database, std::int64_t after, int limit);
/// Calls `visitor` for each stored run, oldest first, and then for each run in `pending` that is not stored.
/// Call it outside a transaction: it holds none while `visitor` runs, so a slow one blocks nothing.
void for_each_run(sql::Database& database, std::span<const DatedRecord> pending,
                  const std::function<void(const StoredRun&)>& visitor);

/// The ids of the latest races that have ended, newest first.
std::vector<std::string> load_recent_race_ids(sql::Database& database, int limit);
std::vector<StoredSeriesWin> load_recent_series_wins(sql::Database& database, int limit);

/// At most `limit` daily courses that were raced on dates earlier than `before`, newest first.
std::vector<DailyCourse> load_daily_courses(sql::Database& database, Date before, int limit);
/// The same for dates later than `after` and earlier than `before`, oldest first.
std::vector<DailyCourse> load_daily_courses_between(sql::Database& database, Date after, Date before,
                                                    int limit);
/// The date whose daily seed is `seed`, for a run that ended on `end_day`. A lobby keeps its seed past
/// midnight.
std::optional<Date> find_daily_date(BytesView secret, std::uint64_t seed, Date end_day);
/// Unpredictable without `secret`.
std::uint64_t derive_daily_seed(BytesView secret, Date day);

}  // namespace stampede::server
