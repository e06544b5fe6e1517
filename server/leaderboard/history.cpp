#include "server/leaderboard/history.hpp"

#include <format>
#include <ranges>
#include <set>
#include <utility>

#include "common/crypto/crypto.hpp"
#include "common/util/text.hpp"
#include "server/leaderboard/players.hpp"

namespace stampede::server {
namespace {

struct RunRow {
    std::int64_t number;
    std::string id;
    std::string race_id;
    std::optional<PlayerId> player;
    std::optional<std::string> name;
    int place;
    Timestamp timestamp;
    sim::RulesVersion rules_version;
    sim::Mode mode;
    sim::Difficulty difficulty;
    std::string seed;
    Seeding seeding;
    protocol::EntrantKind kind;
    Date day;
    sim::Status status;
    sim::Tick ticks;
    int score;
    int time_ms;
    int crashes;
    sql::Blob replay;
    std::int64_t race_number;
    std::optional<std::string> source_run_id;
    std::optional<PlayerId> source_player;
    std::optional<std::string> source_name;
    std::optional<int> rating;
    std::optional<int> rating_change;
};

constexpr const char* select_run_rows =
    "SELECT r.id, r.public_id, c.public_id, r.player, COALESCE(p.name, r.name), r.place, r.at,"
    " c.rules, c.mode, c.difficulty, c.seed, c.seeding, r.kind, r.day,"
    " r.status, r.ticks, r.score, r.time_ms, r.crashes, r.replay, r.race,"
    " s.public_id, s.player, COALESCE((SELECT name FROM players WHERE id = s.player), s.name), h.rating, h.rating_change"
    " FROM runs r JOIN races c ON c.id = r.race LEFT JOIN players p ON p.id = r.player"
    " LEFT JOIN runs s ON s.public_id = r.source_run"
    " LEFT JOIN rating_history h ON h.player = r.player AND h.rated_race = (SELECT id FROM rated_races WHERE race = r.race)";

StoredRun to_stored_run(RunRow row) {
    const auto replay = replay::decode_replay(row.replay.bytes);
    return {.number = row.number,
            .id = std::move(row.id),
            .race_id = std::move(row.race_id),
            .player = row.player.value_or(0),
            .name = std::move(row.name).value_or(""),
            .place = row.place,
            .timestamp = row.timestamp,
            .facts = {.course = {row.mode, row.difficulty, parse_number<std::uint64_t>(row.seed).value_or(0),
                                 row.rules_version},
                      .seeding = row.seeding,
                      .kind = row.kind,
                      .day = row.day,
                      .outcome = {row.status, row.ticks, row.score, row.time_ms, row.crashes},
                      .has_input = !replay || !replay->keys.get_changes().empty()},
            .replay = std::move(row.replay.bytes),
            .race_number = row.race_number,
            .source = row.source_run_id.transform([&row](const std::string& id) {
                return GhostSource{id, row.source_player.value_or(0), row.source_name.value_or("")};
            }),
            .rating = row.rating.transform(
                [&row](int rating) { return RatingChange{rating, row.rating_change.value()}; })};
}

std::vector<StoredRun> load_runs_where(sql::Database& database, std::string_view condition,
                                       const sql::Parameters& parameters) {
    return database.query_rows<RunRow>(std::format("{} WHERE {}", select_run_rows, condition), parameters) |
           std::views::as_rvalue | std::views::transform(to_stored_run) | std::ranges::to<std::vector>();
}

/// Converts an `id` that a user typed to the stored form, as text that is valid in either database.
std::string normalise_public_id(std::string_view id) {
    constexpr std::size_t max_id_length = 40;
    return fold_case(sanitise_text(trim_whitespace(id).substr(0, max_id_length)));
}

}  // namespace

std::optional<StoredRun> find_run(sql::Database& database, std::string_view id) {
    auto runs = load_runs_where(database, "r.public_id = $1", {normalise_public_id(id)});
    if (runs.empty()) return std::nullopt;
    return std::move(runs.front());
}

std::vector<StoredRun> load_race_runs(sql::Database& database, std::string_view race_id) {
    return load_runs_where(database, "c.public_id = $1 ORDER BY r.place, r.id",
                           {normalise_public_id(race_id)});
}

std::vector<StoredRun> load_player_runs(sql::Database& database, PlayerId player, std::int64_t before,
                                        int limit) {
    return load_runs_where(database, "r.player = $1 AND r.id < $2 ORDER BY r.id DESC LIMIT $3",
                           {player, before, limit});
}

std::vector<StoredRun> load_player_runs_after(sql::Database& database, PlayerId player, std::int64_t after,
                                              int limit) {
    return load_runs_where(database, "r.player = $1 AND r.id > $2 ORDER BY r.id LIMIT $3",
                           {player, after, limit});
}

std::optional<StoredRun> find_best_earlier_run(sql::Database& database, const StoredRun& run) {
    const RunFacts& facts = run.facts;
    // A run with no input is unranked, which only its replay shows. It ends at the first obstacle, so a few
    // candidates suffice.
    const auto candidates = database.query_rows<std::string>(
        std::format(
            "SELECT r.public_id FROM runs r CROSS JOIN races c WHERE c.id = r.race AND r.player = $1 AND r.id < $2 AND r.kind = $3"
            " AND c.mode = $4 AND c.difficulty = $5 AND c.rules = $6 AND c.seeding = $7 {} LIMIT 5",
            facts.get_result().is_time() ? "AND r.time_ms > 0 ORDER BY r.time_ms" : "ORDER BY r.score DESC"),
        {run.player, run.number, facts.kind, facts.course.mode, facts.course.difficulty,
         facts.course.rules_version, facts.seeding});
    for (const std::string& id : candidates) {
        if (auto candidate = find_run(database, id); candidate && get_boards_for_run(candidate->facts))
            return candidate;
    }
    return std::nullopt;
}

std::vector<StoredRun> load_recent_runs(sql::Database& database, int limit) {
    return load_runs_where(
        database,
        "r.id IN (SELECT id FROM runs WHERE +player IS NOT NULL ORDER BY id DESC LIMIT $1) ORDER BY r.id DESC",
        {limit});
}

RaceProgress load_race_progress(sql::Database& database, std::int64_t race_number) {
    return database.query_row<RaceProgress>(
        "SELECT c.ended, p.id, p.name FROM races c LEFT JOIN players p ON p.id = c.leader AND c.ended = 0 AND p.banned = 0 WHERE c.id = $1",
        {race_number});
}

std::vector<StoredRun> load_ghost_runs(sql::Database& database, std::uint64_t seed) {
    // The value is a literal, since a parameter would prevent use of the partial index on chosen seeds.
    static_assert(std::to_underlying(Seeding::chosen) == 1);
    return load_runs_where(database, "c.seeding = 1 AND c.seed = $1 AND r.kind = $2",
                           {std::to_string(seed), protocol::EntrantKind::ghost});
}

std::vector<StoredRun> load_runs_after(sql::Database& database, std::int64_t after, int limit) {
    return load_runs_where(database, "r.id > $1 ORDER BY r.id LIMIT $2", {after, limit});
}

void for_each_run(sql::Database& database, std::span<const DatedRecord> pending,
                  const std::function<void(const StoredRun&)>& visitor) {
    constexpr int page_size = 1'000;
    std::set<std::string> unvisited_ids;
    for (const DatedRecord& dated_record : pending) {
        if (const auto* run = std::get_if<RunRecord>(&dated_record.record)) unvisited_ids.insert(run->id);
    }
    for (auto runs = load_runs_after(database, 0, page_size); !runs.empty();
         runs = load_runs_after(database, runs.back().number, page_size)) {
        for (const StoredRun& run : runs) {
            unvisited_ids.erase(run.id);
            visitor(run);
        }
    }
    for (const DatedRecord& dated_record : pending) {
        const auto* run = std::get_if<RunRecord>(&dated_record.record);
        if (run == nullptr || unvisited_ids.erase(run->id) == 0) continue;
        const PlayerInfo player =
            find_player_by_key(database, run->key).value_or(PlayerInfo{.name = run->name});
        visitor({.id = run->id,
                 .race_id = run->race_id,
                 .player = player.id,
                 .name = player.name,
                 .place = run->place,
                 .timestamp = dated_record.timestamp,
                 .facts = make_run_facts(*run, dated_record.timestamp),
                 .replay = replay::encode_replay(run->replay)});
    }
}

std::vector<std::string> load_recent_race_ids(sql::Database& database, int limit) {
    return database.query_rows<std::string>(
        "SELECT public_id FROM races WHERE ended = 1 ORDER BY id DESC LIMIT $1", {limit});
}

std::vector<StoredSeriesWin> load_recent_series_wins(sql::Database& database, int limit) {
    return database.query_rows<StoredSeriesWin>(
        "SELECT c.public_id, w.player, p.name, w.races, w.points, w.at"
        " FROM (SELECT * FROM series_wins s WHERE EXISTS (SELECT 1 FROM runs WHERE race = s.race AND player = s.player)"
        " ORDER BY race DESC LIMIT $1) w"
        " JOIN races c ON c.id = w.race JOIN players p ON p.id = w.player ORDER BY w.race DESC",
        {limit});
}

std::vector<DailyCourse> load_daily_courses(sql::Database& database, Date before, int limit) {
    return database.query_rows<DailyCourse>(
        "SELECT day, seed, rules FROM daily_courses WHERE day < $1 ORDER BY day DESC LIMIT $2",
        {before, limit});
}

std::vector<DailyCourse> load_daily_courses_between(sql::Database& database, Date after, Date before,
                                                    int limit) {
    return database.query_rows<DailyCourse>(
        "SELECT day, seed, rules FROM daily_courses WHERE day > $1 AND day < $2 ORDER BY day LIMIT $3",
        {after, before, limit});
}

std::optional<Date> find_daily_date(BytesView secret, std::uint64_t seed, Date end_day) {
    constexpr std::chrono::days max_lobby_age{31};
    for (Date day = end_day; day >= end_day - max_lobby_age; --day) {
        if (derive_daily_seed(secret, day) == seed) return day;
    }
    return std::nullopt;
}

std::uint64_t derive_daily_seed(BytesView secret, Date day) {
    const Bytes digest = compute_hmac_sha256(secret, std::format("daily course {}", format_date(day)));
    return std::uint64_t{read_u32(digest)} << 32U | read_u32(BytesView(digest).substr(4));
}

}  // namespace stampede::server
