#include "server/leaderboard/name_search.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "common/unicode/search_key.hpp"
#include "common/util/text.hpp"

namespace stampede::server {
namespace {

/// Up to this many matching names are all looked up on the board, and sorted by rank.
constexpr std::int64_t max_sorted_matches = 300;
/// With more matches, a board of up to this many entries is scanned in order of rank.
constexpr std::int64_t max_scanned_board_size = 1'000;

/// Selects the first occurrence in each name of the key that `make_match_parameters` describes.
constexpr const char* matching_suffixes =
    "name_suffixes s WHERE suffix >= $1 AND suffix < $2 AND repeated_size < $3";

sql::Parameters make_match_parameters(const std::string& key, const sql::Parameters& others) {
    sql::Parameters parameters{key, key + "\U0010FFFF", std::ssize(key)};
    parameters.append_range(others);
    return parameters;
}

/// The offset of each code point of the UTF-8 `text`.
std::vector<std::size_t> list_code_point_offsets(std::string_view text) {
    std::vector<std::size_t> offsets;
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        if ((static_cast<unsigned char>(text[offset]) & 0xc0U) != 0x80U) offsets.push_back(offset);
    }
    return offsets;
}

/// The size of the longest prefix of the suffix at `start` that also occurs earlier in `key`.
std::size_t compute_repeated_size(std::string_view key, std::size_t start) {
    std::size_t size = 0;
    while (start + size < key.size() && key.find(key.substr(start, size + 1)) < start) ++size;
    return size;
}

std::vector<PlayerId> find_board_matches(sql::Database& database, Ranking& ranking, const std::string& key,
                                         int limit) {
    if (key.empty()) return {};
    const auto match_count = database.query_row<std::int64_t>(
        std::format("SELECT COUNT(*) FROM (SELECT 1 FROM {} ORDER BY suffix LIMIT $4) m", matching_suffixes),
        make_match_parameters(key, {max_sorted_matches + 1}));
    // The scalar subqueries and inner limits fix the join order on both databases.
    if (match_count <= max_sorted_matches) {
        return database.query_rows<PlayerId>(
            std::format(
                "SELECT player FROM (SELECT player, suffix <> $1 OR start > 0 AS is_partial,"
                " (SELECT merit FROM bests WHERE board = $4 AND player = s.player) AS merit FROM {} ORDER BY suffix LIMIT {}) m"
                " WHERE merit IS NOT NULL ORDER BY is_partial, merit, player LIMIT $5",
                matching_suffixes, max_sorted_matches),
            make_match_parameters(key, {ranking.get_board_id(), limit}));
    }
    if (ranking.size() <= max_scanned_board_size) {
        return database.query_rows<PlayerId>(
            std::format(
                "SELECT player FROM (SELECT player, merit, (SELECT search_key FROM players WHERE id = player) AS search_key"
                " FROM bests WHERE board = $1 LIMIT {}) b"
                " WHERE REPLACE(search_key, $2, '') <> search_key ORDER BY search_key <> $2, merit, player LIMIT $3",
                max_scanned_board_size),
            {ranking.get_board_id(), key, limit});
    }
    return database.query_rows<PlayerId>(
        std::format(
            "SELECT player FROM {} AND (SELECT 1 FROM bests WHERE board = $4 AND player = s.player) IS NOT NULL"
            " ORDER BY suffix, start, player LIMIT $5",
            matching_suffixes),
        make_match_parameters(key, {ranking.get_board_id(), limit}));
}

void move_to_front(std::vector<PlayerId>& players, PlayerId player) {
    std::erase(players, player);
    players.insert(players.begin(), player);
}

}  // namespace

void add_to_name_index(sql::Database& database, std::span<const IndexedName> names) {
    std::vector<sql::Parameters> rows;
    for (const auto& [player, key] : names) {
        for (const std::size_t start : list_code_point_offsets(key))
            rows.push_back({key.substr(start), start, player, compute_repeated_size(key, start)});
    }
    database.execute_batch("INSERT INTO name_suffixes VALUES ($1, $2, $3, $4)", rows);
}

void remove_from_name_index(sql::Database& database, PlayerId player) {
    const auto key =
        database.query_optional<std::string>("SELECT search_key FROM players WHERE id = $1", {player})
            .value_or("");
    std::vector<sql::Parameters> rows;
    for (const std::size_t start : list_code_point_offsets(key))
        rows.push_back({key.substr(start), start, player});
    database.execute_batch("DELETE FROM name_suffixes WHERE suffix = $1 AND start = $2 AND player = $3",
                           rows);
}

std::vector<BoardEntry> search_board(sql::Database& database, const Board& board, std::string_view text,
                                     int offset, int limit) {
    Ranking ranking(database, board);
    std::vector<PlayerId> players =
        find_board_matches(database, ranking, compute_search_key(text), offset + limit);
    if (const auto exact = find_player_by_name(database, text); exact && ranking.find_entry(exact->id))
        move_to_front(players, exact->id);
    return ranking.load_entries(players | std::views::drop(offset) | std::views::take(limit));
}

std::vector<AbsentPlayer> search_other_boards(sql::Database& database, std::string_view text,
                                              std::span<const BoardEntry> results) {
    constexpr std::size_t max_player_count = 3;
    // Some candidates have no ranked run.
    constexpr int max_candidate_count = 8;
    std::vector<PlayerId> candidates;
    if (results.empty()) {
        candidates = search_players(database, text, max_candidate_count);
    } else {
        // Whole names only, with or without their accents.
        candidates = database.query_rows<PlayerId>(
            "SELECT player FROM name_suffixes WHERE suffix = $1 AND start = 0 LIMIT $2",
            {compute_search_key(text), max_candidate_count});
        if (const auto exact = find_player_by_name(database, text)) move_to_front(candidates, exact->id);
        std::erase_if(candidates, [results](PlayerId candidate) {
            return std::ranges::contains(results, candidate, &BoardEntry::player);
        });
    }
    std::vector<AbsentPlayer> players;
    for (const PlayerId candidate : candidates) {
        if (auto bests = load_main_bests(database, candidate); !bests.empty())
            players.push_back({candidate, bests.front().entry.name, bests});
        if (players.size() == max_player_count) break;
    }
    return players;
}

std::vector<PlayerId> search_players(sql::Database& database, std::string_view text, int limit) {
    std::vector<PlayerId> players;
    if (const std::string key = compute_search_key(text); !key.empty()) {
        players = database.query_rows<PlayerId>(
            std::format("SELECT player FROM {} ORDER BY suffix, start, player LIMIT $4", matching_suffixes),
            make_match_parameters(key, {limit}));
    }
    if (const auto exact = find_player_by_name(database, text)) move_to_front(players, exact->id);
    if (std::ssize(players) > limit) players.pop_back();
    return players;
}

}  // namespace stampede::server
