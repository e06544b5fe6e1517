#include "server/leaderboard/board_directory.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <ranges>
#include <tuple>
#include <utility>

#include "common/util/format.hpp"
#include "server/leaderboard/history.hpp"

namespace stampede::server {
namespace {

// Both conditions select a range of the index on board names: '0' is the character after '/'.
constexpr const char* is_daily_board =
    "b.name > 'course/' || d.seed || '/' AND b.name < 'course/' || d.seed || '0'";
constexpr const char* is_all_time_board = "b.name > 'all/' AND b.name < 'all0'";
constexpr const char* board_entry_count =
    "(SELECT COALESCE(SUM(entries), 0) FROM tallies WHERE board = b.id AND coarse = 1)";
constexpr const char* board_has_player = "(SELECT 1 FROM bests WHERE board = b.id AND player = $1) = 1";

struct BoardRow {
    std::string name;
    std::optional<Date> daily_date;
    std::int64_t entry_count;
};

/// `statement` selects the columns of `BoardRow`. Empty boards are omitted.
std::vector<BoardSummary> load_summaries(sql::Database& database, const std::string& statement,
                                         const sql::Parameters& parameters = {}) {
    std::vector<BoardSummary> summaries;
    for (const BoardRow& row : database.query_rows<BoardRow>(statement, parameters)) {
        const auto board = Board::parse_name(row.name);
        if (board && row.entry_count > 0) summaries.push_back({*board, row.daily_date, row.entry_count});
    }
    return summaries;
}

auto get_game_key(const Board& board) {
    return std::tuple(board.bots, board.mode, board.difficulty, -std::int64_t{board.rules_version});
}

void sort_by_prominence(std::vector<BoardSummary>& summaries) {
    std::ranges::sort(summaries, {}, [](const BoardSummary& summary) {
        return std::tuple(summary.board.bots, !summary.board.has_current_rules(), -summary.entry_count,
                          get_game_key(summary.board));
    });
}

/// The number of fresh-seed runs with a result in recent races, by the name of their all-time board.
std::map<std::string, std::int64_t> count_recent_runs(sql::Database& database) {
    struct GameRow {
        sim::Mode mode;
        sim::Difficulty difficulty;
        sim::RulesVersion rules_version;
        protocol::EntrantKind kind;
        std::int64_t run_count;
        std::int64_t finisher_count;
    };
    std::map<std::string, std::int64_t> counts;
    for (const GameRow& row : database.query_rows<GameRow>(
             "SELECT c.mode, c.difficulty, c.rules, r.kind, COUNT(*), COUNT(NULLIF(r.time_ms, 0))"
             " FROM (SELECT * FROM races ORDER BY id DESC LIMIT 150) c JOIN runs r ON r.race = c.id"
             " WHERE r.player IS NOT NULL AND c.seeding = $1 GROUP BY c.mode, c.difficulty, c.rules, r.kind",
             {Seeding::fresh})) {
        const Board board{
            {}, row.mode, row.difficulty, row.kind == protocol::EntrantKind::bot, row.rules_version};
        counts[board.get_name()] =
            board.get_result_kind() == sim::RunResult::Kind::time ? row.finisher_count : row.run_count;
    }
    return counts;
}

std::vector<PlayerBest> load_bests(sql::Database& database, PlayerId player,
                                   const std::vector<BoardSummary>& summaries) {
    std::vector<PlayerBest> bests;
    for (const BoardSummary& summary : summaries) {
        if (auto entry = Ranking(database, summary.board).find_entry(player))
            bests.push_back({summary, std::move(*entry)});
    }
    return bests;
}

}  // namespace

std::string BoardSummary::get_title() const {
    return daily_date
               ? std::format("{}: daily course of {}", board.get_game_title(), format_date(*daily_date))
               : board.get_title();
}

std::vector<BoardSummary> list_boards(sql::Database& database, const Board::Period& period) {
    const std::string prefix = Board::get_name_prefix(period);
    auto summaries =
        load_summaries(database,
                       std::format("SELECT b.name, NULL, {} FROM boards b WHERE b.name > $1 AND b.name < $2",
                                   board_entry_count),
                       {prefix, prefix + '~'});
    sort_by_prominence(summaries);
    return summaries;
}

std::map<Date, std::vector<BoardSummary>> list_daily_boards(sql::Database& database, Date first_day,
                                                            Date last_day) {
    auto summaries = load_summaries(
        database,
        std::format(
            "SELECT b.name, d.day, {} FROM daily_courses d CROSS JOIN boards b WHERE d.day >= $1 AND d.day <= $2 AND {}",
            board_entry_count, is_daily_board),
        {first_day, last_day});
    sort_by_prominence(summaries);
    std::map<Date, std::vector<BoardSummary>> by_day;
    for (const BoardSummary& summary : summaries) by_day[summary.daily_date.value()].push_back(summary);
    return by_day;
}

BoardSummary find_busiest_board(sql::Database& database) {
    std::vector<BoardSummary> candidates = list_boards(database, Board::AllTime{});
    if (candidates.size() > 1) {
        auto recent_counts = count_recent_runs(database);
        std::ranges::stable_sort(candidates, {}, [&](const BoardSummary& summary) {
            return std::pair(summary.board.bots, -recent_counts[summary.board.get_name()]);
        });
    }
    if (!candidates.empty() && !candidates.front().board.bots) return candidates.front();

    constexpr int daily_course_count = 30;
    if (const auto courses =
            load_daily_courses(database, get_current_date() + std::chrono::days(1), daily_course_count);
        !courses.empty()) {
        const auto by_day = list_daily_boards(database, courses.back().day, courses.front().day);
        for (const auto& [day, summaries] : by_day | std::views::reverse) candidates.append_range(summaries);
    }
    if (candidates.empty()) {
        candidates = load_summaries(
            database,
            std::format("SELECT b.name, NULL, {} FROM boards b WHERE b.id = (SELECT MAX(board) FROM bests)",
                        board_entry_count));
    }
    if (candidates.empty()) return {};
    return *std::ranges::min_element(candidates, {},
                                     [](const BoardSummary& summary) { return summary.board.bots; });
}

std::vector<PlayerBest> load_all_time_bests(sql::Database& database, PlayerId player) {
    auto summaries = load_summaries(database,
                                    std::format("SELECT b.name, NULL, {} FROM boards b WHERE {} AND {}",
                                                board_entry_count, is_all_time_board, board_has_player),
                                    {player});
    std::ranges::sort(summaries, {}, [](const BoardSummary& summary) { return get_game_key(summary.board); });
    return load_bests(database, player, summaries);
}

std::vector<PlayerBest> load_daily_bests(sql::Database& database, PlayerId player) {
    return load_bests(
        database, player,
        load_summaries(
            database,
            std::format(
                "SELECT b.name, d.day, {} FROM daily_courses d CROSS JOIN boards b WHERE {} AND {} ORDER BY d.day DESC, b.name LIMIT 10",
                board_entry_count, is_daily_board, board_has_player),
            {player}));
}

std::vector<PlayerBest> load_main_bests(sql::Database& database, PlayerId player) {
    std::vector<PlayerBest> bests = load_all_time_bests(database, player);
    bests.append_range(load_bests(database, player, {{.board = {Board::SkillRating{}}}}));
    bests.append_range(load_daily_bests(database, player));
    if (!bests.empty()) return bests;
    constexpr int recent_run_count = 20;
    for (const StoredRun& run :
         load_player_runs(database, player, std::numeric_limits<std::int64_t>::max(), recent_run_count)) {
        if (const auto boards = get_boards_for_run(run.facts))
            return load_bests(database, player, {{.board = boards->front()}});
    }
    return {};
}

}  // namespace stampede::server
