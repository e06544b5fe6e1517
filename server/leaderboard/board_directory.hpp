// Finds the boards that have entries, and those that a player is on. Each function runs in the caller's
// transaction.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/leaderboard/rankings.hpp"

namespace stampede::server {

struct BoardSummary {
    Board board;
    /// Set if `board` is that of a daily course.
    std::optional<Date> daily_date;
    std::int64_t entry_count = 0;

    /// Like `Board::get_title`, but a daily course is named by its date.
    [[nodiscard]] std::string get_title() const;
};

struct PlayerBest {
    BoardSummary summary;
    BoardEntry entry;
};

/// The boards of `period` that have entries: people before bots, current rules first, and then the largest
/// first.
std::vector<BoardSummary> list_boards(sql::Database& database, const Board::Period& period);
/// The same for each daily course from `first_day` to `last_day`.
std::map<Date, std::vector<BoardSummary>> list_daily_boards(sql::Database& database, Date first_day,
                                                            Date last_day);

/// The board for the front page: the all-time board with the most runs in recent races, or else the latest
/// daily course, or else the latest course. It has entries if any board has, and people come before bots.
BoardSummary find_busiest_board(sql::Database& database);

/// The entries of `player` on the all-time boards, under every version of the rules.
std::vector<PlayerBest> load_all_time_bests(sql::Database& database, PlayerId player);
/// The entries of `player` on the 10 latest daily boards that have one, newest first.
std::vector<PlayerBest> load_daily_bests(sql::Database& database, PlayerId player);
/// Both of those and the rating. A player who has none of them gets their latest course board.
std::vector<PlayerBest> load_main_bests(sql::Database& database, PlayerId player);

}  // namespace stampede::server
