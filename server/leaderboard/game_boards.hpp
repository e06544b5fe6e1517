#pragma once

#include "server/leaderboard/rankings.hpp"

namespace stampede::server {

/// Answers a game's `query` for `board`. `player` is the one who asks, or 0.
protocol::BoardPage load_board_page(sql::Database& database, const Board& board,
                                    const protocol::BoardQuery& query, PlayerId player);

}  // namespace stampede::server
