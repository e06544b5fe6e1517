#include "server/leaderboard/ratings.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <ranges>
#include <utility>

#include <boost/algorithm/hex.hpp>

#include "server/leaderboard/plackett_luce.hpp"

namespace stampede::server {
namespace {

/// Limits how much rating two colluding players can transfer to each other.
constexpr int max_daily_pairings = 3;
/// A spooled race can be stored late, so the pairings of recent days are kept.
constexpr std::chrono::days pairing_retention{2};
constexpr std::int64_t races_per_batch = 500;

constexpr const char* select_current_rating =
    "SELECT mean, deviation, race_count FROM rating_history WHERE player = $1 ORDER BY rated_race DESC LIMIT 1";

struct ParticipantRow {
    std::int64_t rated_race;
    Date day;
    PlayerId player;
    int place;
};

/// The people in one race, in order of id.
using Participants = std::span<const ParticipantRow>;
using RatingMap = std::map<PlayerId, StoredRating>;

Rating to_rating(const StoredRating& stored) {
    return stored.races == 0 ? Rating{} : Rating{stored.mean, stored.deviation};
}

RatingMap load_ratings(sql::Database& database, const std::set<PlayerId>& players) {
    RatingMap ratings;
    for (auto player = players.begin(); const auto& stored : database.query_batch<StoredRating>(
                                            select_current_rating, sql::make_batch(players)))
        ratings[*player++] = stored.value_or(StoredRating{});
    return ratings;
}

void update_rating_board(RankingWriter& rankings, const RatingMap& ratings) {
    const Board board{Board::SkillRating{}};
    for (const auto& [player, stored] : ratings) {
        if (stored.races == 0) {
            rankings.remove_entry(board, player);
        } else {
            rankings.set_result(board, player,
                                {board.get_result_kind(), to_rating(stored).get_conservative_estimate()},
                                player);
        }
    }
}

/// Counts each pair of each race. Returns, for each race, the pairs that are past `max_daily_pairings`.
std::vector<std::set<std::pair<PlayerId, PlayerId>>> record_pairings(sql::Database& database,
                                                                     std::span<const Participants> races) {
    struct Pairing {
        std::size_t race_index;
        std::pair<PlayerId, PlayerId> players;
    };
    std::vector<Pairing> pairings;
    std::vector<sql::Parameters> rows;
    for (std::size_t index = 0; index < races.size(); ++index) {
        for (const auto& [low, high] : std::views::cartesian_product(races[index], races[index])) {
            if (low.player >= high.player) continue;
            pairings.push_back({index, {low.player, high.player}});
            rows.push_back({low.day, low.player, high.player});
        }
    }
    database.execute_statement("DELETE FROM pairings WHERE day < $1",
                               {races.front().front().day - pairing_retention});
    const auto counts = database.query_batch<int>(
        "INSERT INTO pairings VALUES ($1, $2, $3, 1) ON CONFLICT (day, low, high)"
        " DO UPDATE SET races = pairings.races + 1 RETURNING races",
        rows);
    std::vector<std::set<std::pair<PlayerId, PlayerId>>> excluded_pairs(races.size());
    for (const auto& [pairing, count] : std::views::zip(pairings, counts)) {
        if (count.value() > max_daily_pairings) excluded_pairs[pairing.race_index].insert(pairing.players);
    }
    return excluded_pairs;
}

/// Rates the rows of `rated_races` with ids from `first` to `last`.
void rate_batch(sql::Database& database, RankingWriter& rankings, std::int64_t first, std::int64_t last) {
    // After a transfer, a player can have two runs in one race.
    const auto rows = database.query_rows<ParticipantRow>(
        "SELECT q.id, q.day, r.player, MIN(r.place) FROM rated_races q JOIN runs r ON r.race = q.race"
        " WHERE q.id >= $1 AND q.id <= $2 AND r.kind = $3 AND r.player IS NOT NULL"
        " GROUP BY q.id, q.day, r.player ORDER BY q.id, r.player",
        {first, last, protocol::EntrantKind::person});
    std::vector<Participants> races;
    std::set<PlayerId> players;
    for (const Participants race : rows | std::views::chunk_by([](const auto& left, const auto& right) {
                                       return left.rated_race == right.rated_race;
                                   })) {
        if (race.size() < 2) continue;
        races.push_back(race);
        for (const ParticipantRow& row : race) players.insert(row.player);
    }
    if (races.empty()) return;

    RatingMap ratings = load_ratings(database, players);
    const auto excluded_pairs = record_pairings(database, races);
    std::vector<sql::Parameters> history;
    for (const auto& [race, excluded] : std::views::zip(races, excluded_pairs)) {
        RatingMap posteriors;
        for (const ParticipantRow& own : race) {
            const StoredRating& stored = ratings.at(own.player);
            std::vector<Placing> field{{to_rating(stored), own.place}};
            for (const ParticipantRow& rival : race) {
                if (&rival != &own && !excluded.contains(std::minmax(own.player, rival.player)))
                    field.push_back({to_rating(ratings.at(rival.player)), rival.place});
            }
            if (field.size() < 2) continue;
            const Rating posterior = update_rating(field, 0);
            const int estimate = posterior.get_conservative_estimate();
            posteriors[own.player] = {posterior.mean, posterior.deviation, stored.races + 1};
            history.push_back({own.player, own.rated_race, posterior.mean, posterior.deviation,
                               stored.races + 1, estimate,
                               estimate - field.front().prior.get_conservative_estimate()});
        }
        for (const auto& [player, posterior] : posteriors) ratings[player] = posterior;
    }
    database.execute_batch("INSERT INTO rating_history VALUES ($1, $2, $3, $4, $5, $6, $7)", history);
    update_rating_board(rankings, ratings);
}

/// Rates the rows of `rated_races` from the id `first`.
void rate_from(sql::Database& database, RankingWriter& rankings, std::int64_t first) {
    const auto last = database.query_row<std::int64_t>("SELECT COALESCE(MAX(id), 0) FROM rated_races");
    for (; first <= last; first += races_per_batch)
        rate_batch(database, rankings, first, first + races_per_batch - 1);
}

/// Discards the ratings from the rated race `first` on, and computes them again.
void recompute_from(sql::Database& database, std::int64_t first) {
    // Pairings are counted by day, so `first` moves back until no day has races on both sides of it.
    std::optional<Date> first_day;
    for (std::int64_t previous = -1; previous != first;) {
        previous = first;
        first_day = database.query_row<std::optional<Date>>("SELECT MIN(day) FROM rated_races WHERE id >= $1",
                                                            {first});
        if (!first_day) return;
        first =
            database.query_row<std::int64_t>("SELECT MIN(id) FROM rated_races WHERE day >= $1", {*first_day});
    }
    const auto players = database.query_rows<PlayerId>(
        "SELECT DISTINCT player FROM rating_history WHERE rated_race >= $1", {first});
    database.execute_statement("DELETE FROM rating_history WHERE rated_race >= $1", {first});
    database.execute_statement("DELETE FROM pairings WHERE day >= $1", {*first_day});
    RankingWriter rankings;
    update_rating_board(rankings, load_ratings(database, {players.begin(), players.end()}));
    rate_from(database, rankings, first);
    rankings.flush_changes(database);
}

}  // namespace

std::optional<StoredRating> find_rating(sql::Database& database, PlayerId player) {
    return database.query_optional<StoredRating>(select_current_rating, {player});
}

std::vector<Receipt> rate_races(sql::Database& database, RankingWriter& rankings,
                                std::span<const QuickRaceEnd> races) {
    if (races.empty()) return {};
    std::vector<sql::Parameters> rows;
    for (const QuickRaceEnd& end : races) rows.push_back({end.race, end.day});
    const std::int64_t first =
        database
            .query_batch<std::int64_t>("INSERT INTO rated_races (race, day) VALUES ($1, $2) RETURNING id",
                                       rows)
            .front()
            .value();
    rate_from(database, rankings, first);

    struct ChangeRow {
        std::string hex_key;
        std::string run_id;
        int rating;
        int change;
    };
    std::vector<Receipt> receipts;
    for (
        ChangeRow& row : database.query_rows<ChangeRow>(
            "SELECT (SELECT public_key FROM players WHERE id = h.player),"
            " (SELECT MIN(r.public_id) FROM rated_races q JOIN runs r ON r.race = q.race WHERE q.id = h.rated_race AND +r.player = h.player),"
            " rating, rating_change FROM rating_history h WHERE rated_race >= $1",
            {first})) {
        receipts.push_back(
            {boost::algorithm::unhex(row.hex_key),
             {.run_id = std::move(row.run_id), .rating = row.rating, .rating_change = row.change},
             true});
    }
    return receipts;
}

void recompute_ratings(sql::Database& database, const std::set<std::int64_t>& races) {
    auto ids = database.query_batch<std::int64_t>("SELECT id FROM rated_races WHERE race = $1",
                                                  sql::make_batch(races));
    std::erase(ids, std::nullopt);
    if (!ids.empty()) recompute_from(database, *std::ranges::min(ids));
}

void recompute_all_ratings(sql::Database& database) {
    for (const char* table : {"bests", "tallies"}) {
        database.execute_statement(
            std::string("DELETE FROM ") + table + " WHERE board = (SELECT id FROM boards WHERE name = $1)",
            {Board{Board::SkillRating{}}.get_name()});
    }
    recompute_from(database, 0);
}

}  // namespace stampede::server
