// Substring search of names, in the caller's transaction. The `name_suffixes` table is a suffix array in a
// B-tree, so a query of any length is one index range. A trigram index cannot serve one of two characters,
// such as a CJK name.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/leaderboard/board_directory.hpp"
#include "server/leaderboard/players.hpp"

namespace stampede::server {

/// A search reads every result before its page, so their number is limited.
inline constexpr int max_search_offset = 10'000;

struct IndexedName {
    PlayerId player = 0;
    /// From `compute_search_key`.
    std::string search_key;
};

void add_to_name_index(sql::Database& database, std::span<const IndexedName> names);
/// Removes the name whose key is in the row of `player`.
void remove_from_name_index(sql::Database& database, PlayerId player);

/// The entries of `board` whose name contains `text`, as `compute_search_key` compares them. An exact name is
/// first. The rest are in board order, unless both the board and the number of matches are large.
std::vector<BoardEntry> search_board(sql::Database& database, const Board& board, std::string_view text,
                                     int offset, int limit);

struct AbsentPlayer {
    PlayerId player = 0;
    std::string name;
    /// From `load_main_bests`.
    std::vector<PlayerBest> bests;
};

/// Players whom a search for `text` would find on other boards. `results` is the first page of
/// `search_board`. If it is empty, returns a few matches, and otherwise only the owner of that exact name.
std::vector<AbsentPlayer> search_other_boards(sql::Database& database, std::string_view text,
                                              std::span<const BoardEntry> results);

/// At most `limit` players whose name contains `text`, with an exact name first.
std::vector<PlayerId> search_players(sql::Database& database, std::string_view text, int limit);

}  // namespace stampede::server
