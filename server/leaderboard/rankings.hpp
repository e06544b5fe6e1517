// Queries for the entries of a board. The `tallies` table holds a two-level histogram of merits (sort keys),
// so a rank or a deep page costs a few hundred row reads for a board of any size.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/leaderboard/board.hpp"
#include "server/storage/calendar.hpp"
#include "server/storage/sql.hpp"

namespace stampede::server {

using PlayerId = std::int64_t;

/// The width of a coarse histogram bucket: about the square root of the range of merits.
inline constexpr int merit_bucket_width = 256;

/// A position for keyset pagination. It stays valid as the board changes, so paging never repeats or skips an
/// entry whose result is unchanged. The default precedes the first entry.
struct Cursor {
    int merit = -1;
    std::int64_t run = 0;

    auto operator<=>(const Cursor&) const = default;
};

struct BoardEntry {
    /// Shared by ties.
    std::int64_t rank = 0;
    PlayerId player = 0;
    std::string name;
    int value = 0;
    Cursor cursor;
    /// These are empty on the rating board.
    std::string run_id;
    int score = 0;
    int time_ms = 0;
    Timestamp timestamp;
};

/// Reads one board, in the caller's transaction.
class Ranking {
public:
    Ranking(sql::Database& database, const Board& board);

    [[nodiscard]] std::int64_t size();
    [[nodiscard]] std::vector<BoardEntry> load_after(Cursor cursor, int limit);
    /// The `limit` entries that precede `cursor`, in board order.
    [[nodiscard]] std::vector<BoardEntry> load_before(Cursor cursor, int limit);
    /// Starts at the entry with the zero-based index `offset`.
    [[nodiscard]] std::vector<BoardEntry> load_from_offset(std::int64_t offset, int limit);
    /// Starts `preceding_count` entries before that of `player`; empty if `player` has no entry.
    [[nodiscard]] std::vector<BoardEntry> load_around(PlayerId player, int preceding_count, int limit);
    /// The entries of those of `players` who have one, in the same order, in one round trip.
    [[nodiscard]] std::vector<BoardEntry> load_entries(std::span<const PlayerId> players);
    [[nodiscard]] std::optional<BoardEntry> find_entry(PlayerId player);
    /// The zero-based index of `entry`.
    [[nodiscard]] std::int64_t get_offset(const BoardEntry& entry);
    /// The cursor of the entry before `cursor`, after skipping `skip_count` entries.
    [[nodiscard]] std::optional<Cursor> find_preceding(Cursor cursor, int skip_count = 0);
    /// The serial key in `boards`; 0 if the board has never had an entry.
    [[nodiscard]] std::int64_t get_board_id() const { return board_id_; }

private:
    std::int64_t count_entries_ahead(int merit);

    sql::Database& database_;
    Board board_;
    std::int64_t board_id_;
};

struct Standing {
    /// 0 for a player who is not on the board.
    std::int64_t rank = 0;
    std::string run_id;
};

/// Returns the rank and best run for each element of `players`, in one round trip.
std::vector<Standing> load_standings(sql::Database& database,
                                     std::span<const std::pair<Board, PlayerId>> players);

}  // namespace stampede::server
