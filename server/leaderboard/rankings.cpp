#include "server/leaderboard/rankings.hpp"

#include <algorithm>
#include <format>
#include <limits>

namespace stampede::server {
namespace {

struct EntryRow {
    std::int64_t rank;
    PlayerId player;
    std::optional<std::string> name;
    int merit;
    std::int64_t run;
    // These are NULL on the rating board.
    std::optional<std::string> run_id;
    std::optional<int> score;
    std::optional<int> time_ms;
    std::optional<Timestamp> timestamp;
};

struct TallyRow {
    int merit;
    std::int64_t entry_count;
};

/// An SQL expression for the number of entries on `board` whose merit is less than `merit`.
std::string make_count_ahead_sql(const char* board, const char* merit) {
    return std::format(
        "(SELECT COALESCE(SUM(entries), 0) FROM tallies t WHERE t.board = {0} AND coarse = 1 AND t.merit < {1} / {2}) +"
        " (SELECT COALESCE(SUM(entries), 0) FROM tallies t WHERE t.board = {0} AND coarse = 0"
        " AND t.merit >= {1} / {2} * {2} AND t.merit < {1})",
        board, merit, merit_bucket_width);
}

/// A statement that selects an `EntryRow` for each entry of the board $1 that meets `condition`.
std::string make_select_entries_sql(const Board& board, const std::string& rank, const char* condition) {
    return std::format(
        "SELECT {}, b.player, p.name, b.merit, b.run, r.public_id, r.score, r.time_ms, r.at"
        " FROM (SELECT player, merit, run FROM bests WHERE board = $1 AND {}) b"
        " LEFT JOIN players p ON p.id = b.player LEFT JOIN runs r ON r.id = b.run{} ORDER BY b.merit, b.run",
        rank, condition, board.is_rating() ? " AND 1 = 0" : "");
}

BoardEntry to_board_entry(const Board& board, EntryRow row) {
    return {.rank = row.rank,
            .player = row.player,
            .name = std::move(row.name).value_or(""),
            .value = sim::RunResult::from_sort_key(board.get_result_kind(), row.merit).get_value(),
            .cursor = {row.merit, row.run},
            .run_id = std::move(row.run_id).value_or(""),
            .score = row.score.value_or(0),
            .time_ms = row.time_ms.value_or(0),
            .timestamp = row.timestamp.value_or(Timestamp())};
}

}  // namespace

Ranking::Ranking(sql::Database& database, const Board& board)
    : database_(database),
      board_(board),
      board_id_(
          database.query_optional<std::int64_t>("SELECT id FROM boards WHERE name = $1", {board_.get_name()})
              .value_or(0)) {}

std::int64_t Ranking::size() {
    return database_.query_row<std::int64_t>(
        "SELECT COALESCE(SUM(entries), 0) FROM tallies WHERE board = $1 AND coarse = 1", {board_id_});
}

std::int64_t Ranking::count_entries_ahead(int merit) {
    static const std::string statement = "SELECT " + make_count_ahead_sql("$1", "$2");
    return database_.query_row<std::int64_t>(statement, {board_id_, merit});
}

std::vector<BoardEntry> Ranking::load_after(Cursor cursor, int limit) {
    std::vector<BoardEntry> entries;
    for (EntryRow& row : database_.query_rows<EntryRow>(
             make_select_entries_sql(board_, "0", "(merit, run) > ($2, $3) ORDER BY merit, run LIMIT $4"),
             {board_id_, cursor.merit, cursor.run, limit})) {
        entries.push_back(to_board_entry(board_, std::move(row)));
    }
    // A page may start inside a tie, so the ranks of the first two merits are queried; the rest follow by
    // counting.
    std::int64_t position = 0;
    for (std::size_t index = 0; index < entries.size(); ++index, ++position) {
        BoardEntry& entry = entries[index];
        if (index > 0 && entry.value == entries[index - 1].value) {
            entry.rank = entries[index - 1].rank;
            continue;
        }
        if (index == 0 || entries[index - 1].value == entries[0].value)
            position = count_entries_ahead(entry.cursor.merit);
        entry.rank = position + 1;
    }
    return entries;
}

std::vector<BoardEntry> Ranking::load_from_offset(std::int64_t offset, int limit) {
    if (offset <= 0) return load_after({}, limit);
    // Locates the entry at `offset - 1`: first its coarse bucket, then its merit, then its index among the
    // ties.
    std::int64_t skip_count = offset - 1;
    const auto find_bucket = [&](int coarse, int low, int high) -> std::optional<int> {
        for (
            const TallyRow& row : database_.query_rows<TallyRow>(
                "SELECT merit, entries FROM tallies WHERE board = $1 AND coarse = $2 AND merit >= $3 AND merit < $4 ORDER BY merit",
                {board_id_, coarse, low, high})) {
            if (skip_count < row.entry_count) return row.merit;
            skip_count -= row.entry_count;
        }
        return std::nullopt;
    };
    const auto coarse_bucket = find_bucket(1, 0, std::numeric_limits<int>::max());
    const auto merit = coarse_bucket ? find_bucket(0, *coarse_bucket * merit_bucket_width,
                                                   (*coarse_bucket + 1) * merit_bucket_width)
                                     : std::nullopt;
    if (!merit) return {};
    const auto run = database_.query_optional<std::int64_t>(
        "SELECT run FROM bests WHERE board = $1 AND merit = $2 ORDER BY run LIMIT 1 OFFSET $3",
        {board_id_, *merit, skip_count});
    return load_after({*merit, run.value_or(0)}, limit);
}

std::vector<BoardEntry> Ranking::load_entries(std::span<const PlayerId> players) {
    std::vector<sql::Parameters> keys;
    for (const PlayerId player : players) keys.push_back({board_id_, player});
    std::vector<BoardEntry> entries;
    for (std::optional<EntryRow>& row : database_.query_batch<EntryRow>(
             make_select_entries_sql(board_, "1 + " + make_count_ahead_sql("$1", "b.merit"), "player = $2"),
             keys)) {
        if (row) entries.push_back(to_board_entry(board_, std::move(*row)));
    }
    return entries;
}

std::optional<BoardEntry> Ranking::find_entry(PlayerId player) {
    auto entries = load_entries({&player, 1});
    if (entries.empty()) return std::nullopt;
    return std::move(entries.front());
}

std::int64_t Ranking::get_offset(const BoardEntry& entry) {
    return entry.rank - 1 +
           database_.query_row<std::int64_t>(
               "SELECT COUNT(*) FROM bests WHERE board = $1 AND merit = $2 AND run < $3",
               {board_id_, entry.cursor.merit, entry.cursor.run});
}

std::optional<Cursor> Ranking::find_preceding(Cursor cursor, int skip_count) {
    return database_.query_optional<Cursor>(
        "SELECT merit, run FROM bests WHERE board = $1 AND (merit, run) < ($2, $3) ORDER BY merit DESC, run DESC LIMIT 1 OFFSET $4",
        {board_id_, cursor.merit, cursor.run, skip_count});
}

std::vector<BoardEntry> Ranking::load_before(Cursor cursor, int limit) {
    auto entries = load_after(find_preceding(cursor, limit).value_or(Cursor{}), limit);
    std::erase_if(entries, [cursor](const BoardEntry& entry) { return entry.cursor >= cursor; });
    return entries;
}

std::vector<BoardEntry> Ranking::load_around(PlayerId player, int preceding_count, int limit) {
    const auto own_entry = database_.query_optional<Cursor>(
        "SELECT merit, run FROM bests WHERE board = $1 AND player = $2", {board_id_, player});
    if (!own_entry) return {};
    return load_after(find_preceding(*own_entry, preceding_count).value_or(Cursor{}), limit);
}

std::vector<Standing> load_standings(sql::Database& database,
                                     std::span<const std::pair<Board, PlayerId>> players) {
    std::vector<sql::Parameters> batch;
    batch.reserve(players.size());
    for (const auto& [board, player] : players) batch.push_back({board.get_name(), player});
    std::vector<Standing> standings;
    for (std::optional<Standing>& standing : database.query_batch<Standing>(
             std::format(
                 "SELECT 1 + {}, COALESCE((SELECT public_id FROM runs WHERE id = b.run), '') FROM bests b"
                 " WHERE board = (SELECT id FROM boards WHERE name = $1) AND player = $2",
                 make_count_ahead_sql("b.board", "b.merit")),
             batch)) {
        standings.push_back(std::move(standing).value_or(Standing{}));
    }
    return standings;
}

}  // namespace stampede::server
