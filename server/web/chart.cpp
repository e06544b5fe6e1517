#include "server/web/chart.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <format>
#include <map>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "common/sim/run_result.hpp"
#include "common/util/format.hpp"

namespace stampede::server {
namespace {

namespace json = boost::json;

// The plot's area within the template's SVG.
constexpr std::int64_t plot_left = 10;
constexpr std::int64_t plot_width = 580;
constexpr std::int64_t plot_top = 10;
constexpr std::int64_t plot_height = 140;

/// Lower is better.
std::int64_t get_run_sort_key(const StoredRun* run) {
    return run->facts.get_result().get_sort_key();
}

/// Runs with equal labels are comparable.
std::string format_game_label(const RunFacts& facts) {
    constexpr std::array seeding_labels{"", ": chosen seeds", ": daily courses"};
    return facts.make_board({}).get_game_title() + seeding_labels.at(std::to_underlying(facts.seeding));
}

}  // namespace

json::value make_progress_chart(sql::Database& database, std::span<const StoredRun> runs) {
    std::map<std::string, std::vector<const StoredRun*>> runs_by_game;
    for (const StoredRun& run : runs | std::views::reverse) {
        if (get_boards_for_run(run.facts)) runs_by_game[format_game_label(run.facts)].push_back(&run);
    }
    const auto most_played =
        std::ranges::max_element(runs_by_game, {}, [](const auto& game) { return game.second.size(); });
    if (most_played == runs_by_game.end() || most_played->second.size() < 2) return nullptr;

    const auto& [game, results] = *most_played;
    const std::optional<StoredRun> earlier_best = find_best_earlier_run(database, *results.front());
    auto [best, worst] = std::ranges::minmax(results, {}, get_run_sort_key);
    if (earlier_best) best = std::ranges::min(best, &*earlier_best, {}, get_run_sort_key);
    const std::int64_t range = std::max<std::int64_t>(get_run_sort_key(worst) - get_run_sort_key(best), 1);
    const auto compute_y = [&](const StoredRun* run) {
        return plot_top + plot_height * (get_run_sort_key(run) - get_run_sort_key(best)) / range;
    };
    json::array points;
    std::string record_line;
    std::int64_t record_y = earlier_best ? compute_y(&*earlier_best) : plot_top + plot_height;
    for (const StoredRun* run : results) {
        const std::int64_t x = plot_left + plot_width * std::ssize(points) / (std::ssize(results) - 1);
        const std::int64_t y = compute_y(run);
        record_y = std::min(record_y, y);
        record_line +=
            points.empty() ? std::format("M{} {}", x, record_y) : std::format("H{}V{}", x, record_y);
        points.push_back({{"x", x},
                          {"y", y},
                          {"result", format_result(run->facts.get_result())},
                          {"local_time", format_local_time(run->timestamp)}});
    }
    return {{"game", game},
            {"points", points},
            {"record_line", record_line},
            {"best", format_result(best->facts.get_result())},
            {"worst", format_result(worst->facts.get_result())}};
}

}  // namespace stampede::server
