#include "server/leaderboard/cup_standings.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <ranges>
#include <utility>

namespace stampede::server {
namespace {

using RowsByPlayer = std::map<std::int64_t, CupTable::Row>;

/// The places in the first `race_count` races, latest first. A missed race is worse than any place.
std::vector<int> list_recent_places(const CupTable::Row& row, std::size_t race_count) {
    std::vector<int> places;
    for (const CupTable::Cell& cell : std::span(row.cells).first(race_count) | std::views::reverse)
        places.push_back(cell.place == 0 ? std::numeric_limits<int>::max() : cell.place);
    return places;
}

/// Gives a point to each of `runners` who goes through from the race at `index`, and eliminates all others.
void apply_cut(RowsByPlayer& rows, std::vector<CupTable::Row*> runners, std::span<const CupRound> rounds,
               std::size_t index) {
    const int advance_count = rounds[index].advance_count;
    // Run ids are random, so they break the last tie randomly.
    std::ranges::sort(runners, {}, [index](const CupTable::Row* row) {
        return std::pair(list_recent_places(*row, index + 1), row->cells[index].run_id);
    });
    auto count = std::ranges::count_if(
        runners, [&](const CupTable::Row* row) { return row->cells[index].place <= advance_count; });
    // A tie across the cut goes through, unless nobody would drop out of a round before the final.
    if (count == std::ssize(runners) && advance_count > 1) {
        count = advance_count;
        // A later removal can produce this case, and must not undo the rounds that followed.
        for (CupTable::Row* row : runners) {
            if (index + 1 < rounds.size() &&
                std::ranges::contains(rounds[index + 1].runs, row->standing.player_id, &CupRun::player))
                row->cells[index].points = 1;
        }
    }
    for (CupTable::Row* row : runners | std::views::take(count)) row->cells[index].points = 1;
    for (auto& [player, row] : rows) row.standing.eliminated = row.cells[index].points == 0;
}

void score_round(RowsByPlayer& rows, protocol::CupFormat format, std::span<const CupRound> rounds,
                 std::size_t index) {
    const bool is_knockout = format == protocol::CupFormat::knockout;
    // After a transfer, a player can have two runs in one race. The better one counts.
    std::vector<CupRun> runs = rounds[index].runs;
    std::ranges::stable_sort(runs, {}, &CupRun::place);
    std::vector<int> places;
    std::vector<CupTable::Row*> runners;
    for (CupRun& run : runs) {
        const auto found = rows.find(run.player);
        if (is_knockout && index > 0 && (found == rows.end() || found->second.standing.eliminated)) continue;
        CupTable::Row& row = rows[run.player];
        if (found == rows.end()) {
            row = {{.name = std::move(run.name), .player_id = run.player},
                   std::move(run.key),
                   std::vector<CupTable::Cell>(rounds.size())};
        }
        if (row.cells[index].place != 0) continue;
        const auto better_count = std::ranges::lower_bound(places, run.place) - places.begin();
        row.cells[index] = {.place = 1 + static_cast<int>(better_count), .run_id = std::move(run.run_id)};
        places.push_back(run.place);
        runners.push_back(&row);
    }
    if (is_knockout) return apply_cut(rows, std::move(runners), rounds, index);
    for (auto&& [row, place] : std::views::zip(runners, places))
        row->cells[index].points =
            1 + static_cast<int>(places.end() - std::ranges::upper_bound(places, place));
}

/// Sets each row's points and rank from the first `race_count` races. A row with no place in them gets rank
/// 0.
void rank_rows(RowsByPlayer& rows, protocol::CupFormat format, std::size_t race_count) {
    std::vector<std::pair<std::vector<int>, CupTable::Row*>> ranking;
    for (auto& [player, row] : rows) {
        const auto cells = std::span(row.cells).first(race_count);
        row.standing.rank = 0;
        if (std::ranges::all_of(cells, [](const CupTable::Cell& cell) { return cell.place == 0; })) continue;
        row.standing.points = 0;
        for (const CupTable::Cell& cell : cells) row.standing.points += cell.points;
        const std::vector<int> recent_places = list_recent_places(row, race_count);
        std::vector<int> sort_key{-row.standing.points};
        if (format == protocol::CupFormat::points) {
            // Sorted places compare as the most wins, then the most second places, and so on.
            sort_key.append_range(recent_places);
            std::ranges::sort(std::span(sort_key).subspan(1));
        }
        sort_key.append_range(recent_places);
        ranking.emplace_back(std::move(sort_key), &row);
    }
    std::ranges::sort(ranking);
    for (std::size_t index = 0; index < ranking.size(); ++index) {
        const bool is_tied = index > 0 && ranking[index].first == ranking[index - 1].first;
        ranking[index].second->standing.rank =
            is_tied ? ranking[index - 1].second->standing.rank : static_cast<int>(index) + 1;
    }
}

}  // namespace

std::vector<CupTable::Row> compute_cup_standings(protocol::CupFormat format,
                                                 std::span<const CupRound> rounds) {
    if (rounds.empty()) return {};
    RowsByPlayer rows;
    for (std::size_t index = 0; index < rounds.size(); ++index) score_round(rows, format, rounds, index);
    rank_rows(rows, format, rounds.size() - 1);
    for (auto& [player, row] : rows) {
        row.standing.previous_rank = row.standing.rank;
        row.standing.last_place = row.cells.back().place;
        row.standing.last_points = row.cells.back().points;
    }
    rank_rows(rows, format, rounds.size());
    auto table = rows | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
    std::ranges::stable_sort(table, {}, [](const CupTable::Row& row) { return row.standing.rank; });
    return table;
}

}  // namespace stampede::server
