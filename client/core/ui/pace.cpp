#include "client/core/ui/pace.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <utility>

#include "client/core/profile/medals.hpp"
#include "common/util/format.hpp"

namespace stampede::client {
namespace {

constexpr std::size_t split_count = 4;

Pace::Line make_medal_line(const Medal& medal, const char* prefix) {
    constexpr std::array tones{Pace::Tone::bronze, Pace::Tone::silver, Pace::Tone::gold};
    return {std::format("{}{} {}", prefix, medal.get_name(), format_result(medal.target)),
            tones.at(std::to_underlying(medal.rank))};
}

void add_splits(Pace& pace, const RunTrace& trace, const std::optional<ReferenceRun>& best) {
    for (std::size_t split = 1; split <= split_count; ++split) {
        if (split < split_count) pace.marks.push_back(static_cast<double>(split) / split_count);
        const std::size_t index = split * RunTrace::section_count / split_count;
        if (index >= trace.get_checkpoints().size()) continue;
        const double elapsed = trace.get_checkpoints()[index].elapsed;
        Pace::Line line{std::format("{}/{} {}", split, split_count,
                                    format_time(static_cast<int>(std::lround(elapsed * 1000))))};
        if (best && index < best->trace.get_checkpoints().size()) {
            const double gap = elapsed - best->trace.get_checkpoints()[index].elapsed;
            line = {line.text + " " + format_gap(gap), gap <= 0 ? Pace::Tone::ahead : Pace::Tone::behind};
        }
        pace.lines.push_back(std::move(line));
    }
}

}  // namespace

Pace make_pace(const SoloRun& run, const sim::CourseSpec& spec, const RunTrace& trace, int best_value,
               const std::optional<ReferenceRun>& best) {
    const sim::RunResult result(spec.mode, sim::make_outcome(run.get_runner(), run.get_course()));
    const sim::RunResult record = std::max(result, sim::RunResult(spec.mode, best_value));
    const auto next_medal = find_next_medal(spec, record);
    Pace pace;
    if (next_medal) {
        pace.lines.push_back(make_medal_line(*next_medal, "Next: "));
    } else if (const auto earned = find_earned_medal(spec, record)) {
        pace.lines.push_back(make_medal_line(*earned, "Won: "));
    }

    if (result.is_time()) {
        pace.progress = run.get_completed_fraction();
        add_splits(pace, trace, best);
    } else {
        const double span =
            std::max({record.get_value(), next_medal ? next_medal->target.get_value() : 0, 1});
        pace.progress = result.get_value() / span;
        if (best_value > 0) pace.marks.push_back(best_value / span);
    }
    return pace;
}

}  // namespace stampede::client
