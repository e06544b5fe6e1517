#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "server/leaderboard/rankings.hpp"

namespace stampede::server {

/// Buffers changes to board entries. `flush_changes` applies them in the caller's write transaction.
class RankingWriter {
public:
    /// Makes `run` the entry of `player` if `result` is better than the current one.
    void offer_result(const Board& board, PlayerId player, sim::RunResult result, std::int64_t run);
    /// Makes `run` the entry of `player` unconditionally.
    void set_result(const Board& board, PlayerId player, sim::RunResult result, std::int64_t run);
    void remove_entry(const Board& board, PlayerId player);
    void flush_changes(sql::Database& database);

private:
    struct Change {
        std::optional<Cursor> best;
        /// The stored entry is replaced or removed even if it is better.
        bool overwrites = false;
    };

    /// By the board's name.
    std::map<std::string, std::map<PlayerId, Change>> changes_;
};

}  // namespace stampede::server
