#include "server/leaderboard/timing_analysis.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>
#include <utility>

#include "server/leaderboard/board_directory.hpp"

namespace stampede::server {
namespace {

/// A take-off that is more ticks than this from the next obstacle was not aimed at it.
constexpr double max_lead_ticks = 40;
/// The median of the absolute difference between two independent draws from a standard normal distribution.
constexpr double median_normal_difference = 0.6745 * std::numbers::sqrt2;

}  // namespace

TimingEvidence measure_timing(const replay::Replay& replay) {
    const sim::Course course(replay.course);
    // The ideal lead depends on the obstacle's shape, and drifts with the speed. Differences between
    // consecutive jumps over one shape cancel both.
    std::map<std::pair<sim::ObstacleKind, int>, double> previous_leads;
    std::vector<double> differences;
    for (sim::Runner runner; runner.is_running() && runner.tick < replay.keys.get_length();) {
        const sim::Runner before = runner;
        sim::step_runner(runner, replay.keys.at(runner.tick + 1), course);
        if (before.body.is_airborne() || !runner.body.is_airborne()) continue;
        const sim::SpeedCurve& curve = course.get_speed_curve();
        const sim::Pixels front = curve.get_x(before.progress) + sim::runner_width;
        const auto ahead = course.find_obstacles_between(front, front + sim::view_distance);
        const auto obstacle = std::ranges::find_if(ahead, &sim::Obstacle::needs_jump);
        if (obstacle == ahead.end()) continue;
        const double lead = static_cast<double>((obstacle->x - front) * sim::pixel) /
                            static_cast<double>(curve.get_speed(before.progress));
        if (lead > max_lead_ticks) continue;
        const auto [previous, is_first] =
            previous_leads.try_emplace({obstacle->kind, obstacle->group_size}, lead);
        if (!is_first) differences.push_back(std::abs(lead - std::exchange(previous->second, lead)));
    }
    if (differences.empty()) return {};
    const auto median = differences.begin() + std::ssize(differences) / 2;
    std::ranges::nth_element(differences, median);
    return {static_cast<int>(differences.size()),
            *median / median_normal_difference * 1000 / sim::ticks_per_second};
}

std::vector<SuspectRun> find_suspect_runs(std::span<const StoredRun> runs) {
    std::vector<SuspectRun> suspects;
    for (const StoredRun& run : runs) {
        if (run.facts.kind != protocol::EntrantKind::person) continue;
        const auto evidence = replay::decode_replay(run.replay).transform(measure_timing);
        if (evidence && evidence->is_suspect()) suspects.push_back({run, *evidence});
    }
    std::ranges::stable_sort(suspects, {},
                             [](const SuspectRun& suspect) { return suspect.evidence.spread_ms; });
    return suspects;
}

std::vector<StoredRun> load_prominent_runs(sql::Database& database) {
    constexpr int recent_run_count = 1'000;
    constexpr int top_entry_count = 100;
    std::vector<StoredRun> runs = load_recent_runs(database, recent_run_count);
    std::set<std::string> ids;
    for (const StoredRun& run : runs) ids.insert(run.id);
    for (const BoardSummary& summary : list_boards(database, Board::AllTime{})) {
        if (summary.board.bots) continue;
        for (const BoardEntry& entry : Ranking(database, summary.board).load_after({}, top_entry_count)) {
            if (!ids.insert(entry.run_id).second) continue;
            if (auto run = find_run(database, entry.run_id)) runs.push_back(std::move(*run));
        }
    }
    return runs;
}

}  // namespace stampede::server
