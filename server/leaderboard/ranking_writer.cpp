#include "server/leaderboard/ranking_writer.hpp"

#include <ranges>
#include <tuple>
#include <utility>
#include <vector>

namespace stampede::server {
namespace {

/// Accumulates changes to the `tallies` table, since the runs of a batch mostly touch the same few rows.
class HistogramUpdate {
public:
    void add_entries(std::int64_t board, int merit, int delta) {
        deltas_[{board, 0, merit}] += delta;
        deltas_[{board, 1, merit / merit_bucket_width}] += delta;
    }

    void apply_deltas(sql::Database& database) const {
        std::vector<sql::Parameters> rows;
        for (const auto& [bucket, delta] : deltas_) {
            const auto [board, coarse, merit] = bucket;
            if (delta != 0) rows.push_back({board, coarse, merit, delta});
        }
        database.execute_batch(
            "INSERT INTO tallies VALUES ($1, $2, $3, $4) ON CONFLICT (board, coarse, merit)"
            " DO UPDATE SET entries = tallies.entries + excluded.entries",
            rows);
    }

private:
    std::map<std::tuple<std::int64_t, int, int>, std::int64_t> deltas_;
};

}  // namespace

void RankingWriter::offer_result(const Board& board, PlayerId player, sim::RunResult result,
                                 std::int64_t run) {
    std::optional<Cursor>& best = changes_[board.get_name()][player].best;
    if (!best || result.get_sort_key() < best->merit) best = {result.get_sort_key(), run};
}

void RankingWriter::set_result(const Board& board, PlayerId player, sim::RunResult result, std::int64_t run) {
    changes_[board.get_name()][player] = {Cursor{result.get_sort_key(), run}, true};
}

void RankingWriter::remove_entry(const Board& board, PlayerId player) {
    changes_[board.get_name()][player] = {std::nullopt, true};
}

void RankingWriter::flush_changes(sql::Database& database) {
    const auto changes = std::exchange(changes_, {});
    const auto names = sql::make_batch(changes | std::views::keys);
    database.execute_batch("INSERT INTO boards (name) VALUES ($1) ON CONFLICT DO NOTHING", names);
    const auto board_ids = database.query_batch<std::int64_t>("SELECT id FROM boards WHERE name = $1", names);

    struct EntryChange {
        std::int64_t board;
        PlayerId player;
        Change change;
    };
    std::vector<EntryChange> entry_changes;
    std::vector<sql::Parameters> keys;
    for (const auto& [board_id, players] : std::views::zip(board_ids, changes | std::views::values)) {
        for (const auto& [player, change] : players) {
            entry_changes.push_back({board_id.value(), player, change});
            keys.push_back({*board_id, player});
        }
    }
    const auto stored_merits =
        database.query_batch<int>("SELECT merit FROM bests WHERE board = $1 AND player = $2", keys);

    HistogramUpdate histogram;
    std::vector<sql::Parameters> upserts;
    std::vector<sql::Parameters> deletions;
    for (const auto& [entry, stored_merit] : std::views::zip(entry_changes, stored_merits)) {
        const auto& [best, overwrites] = entry.change;
        if (stored_merit) {
            if (!overwrites && best && *stored_merit <= best->merit) continue;
            histogram.add_entries(entry.board, *stored_merit, -1);
        }
        if (best) {
            histogram.add_entries(entry.board, best->merit, 1);
            upserts.push_back({entry.board, entry.player, best->merit, best->run});
        } else {
            deletions.push_back({entry.board, entry.player});
        }
    }
    database.execute_batch(
        "INSERT INTO bests VALUES ($1, $2, $3, $4) ON CONFLICT (board, player) DO UPDATE SET merit = $3, run = $4",
        upserts);
    database.execute_batch("DELETE FROM bests WHERE board = $1 AND player = $2", deletions);
    histogram.apply_deltas(database);
}

}  // namespace stampede::server
