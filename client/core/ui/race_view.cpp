#include "client/core/ui/race_view.hpp"

#include <algorithm>
#include <format>

#include "common/sim/boost.hpp"
#include "common/sim/run_result.hpp"
#include "common/util/assert.hpp"
#include "common/util/format.hpp"
#include "common/util/time.hpp"

namespace stampede::client {
namespace {

constexpr int night_interval_points = 700;
constexpr double night_duration_ticks = 720;
constexpr double darkness_per_tick = 0.035;
constexpr int milestone_interval_points = 100;
constexpr sim::Tick blink_ticks = 15;
constexpr int blink_count = 4;
/// Exceeds the distance that any viewport shows behind the runner.
constexpr sim::Pixels max_view_behind = 1500;

/// The ticks since the score last reached a multiple of `points`; nullopt before the first multiple.
std::optional<sim::Tick> get_ticks_since_multiple(int points, const sim::Runner& runner,
                                                  const sim::Course& course) {
    const int last_multiple = sim::compute_score(runner, course) / points * points;
    if (last_multiple == 0) return std::nullopt;
    const sim::Progress multiple_progress = course.get_speed_curve().find_progress_at(
        last_multiple * sim::pixels_per_point - sim::pixels_per_point / 2);
    return std::max(runner.progress - multiple_progress, 0) / sim::ground_stride;
}

double get_darkness(const sim::Runner& runner, const sim::Course& course, bool reduced_motion) {
    const auto elapsed_ticks = get_ticks_since_multiple(night_interval_points, runner, course);
    if (!elapsed_ticks) return 0;
    const double rate = reduced_motion ? darkness_per_tick / 6 : darkness_per_tick;
    return std::clamp(std::min(*elapsed_ticks * rate, 1 + (night_duration_ticks - *elapsed_ticks) * rate),
                      0.0, 1.0);
}

sim::RunResult get_run_result(const sim::Runner& runner, const sim::Course& course) {
    return {course.get_mode(), sim::make_outcome(runner, course)};
}

/// A time as "1:00.067", or a score padded to 5 digits.
std::string format_hud_result(sim::RunResult result) {
    return result.is_time() ? format_time(result.get_value()) : std::format("{:05}", result.get_value());
}

/// The elapsed time or the score. After each milestone, the score blinks at the milestone's value.
std::string format_hud_score(const sim::Runner& runner, const sim::Course& course, bool reduced_motion) {
    const sim::RunResult result = get_run_result(runner, course);
    if (result.is_time()) {
        return format_time(result.is_rankable()
                               ? result.get_value()
                               : static_cast<int>(to_milliseconds(to_duration(runner.tick))));
    }
    const auto elapsed_ticks = get_ticks_since_multiple(milestone_interval_points, runner, course);
    if (reduced_motion || !runner.is_running() || !elapsed_ticks ||
        *elapsed_ticks >= 2 * blink_count * blink_ticks)
        return format_hud_result(result);
    return *elapsed_ticks / blink_ticks % 2 == 0
               ? ""
               : format_hud_result({course.get_mode(), result.get_value() / milestone_interval_points *
                                                           milestone_interval_points});
}

std::string format_leader_gap(const sim::Runner& runner, const sim::Runner& leader,
                              const sim::Course& course) {
    const sim::RunResult result = get_run_result(runner, course);
    if (!result.is_time()) return runner.is_running() ? "" : std::format("× {}", result.get_value());
    if (result.is_rankable()) return format_result(result);
    if (!runner.is_running()) return "left";
    const int progress_deficit = std::min(leader.progress, course.get_finish()) - runner.progress;
    if (progress_deficit <= 0 || leader.progress == 0) return "";
    // The deficit is converted at the leader's mean pace, which includes its boost and changes smoothly.
    const double deficit_ticks = static_cast<double>(progress_deficit) * leader.tick / leader.progress;
    const sim::Tick ticks_since_leader_finished =
        leader.time_ms > 0 ? std::max(runner.tick - leader.tick, 0) : 0;
    return std::format("+{:.2f}", (deficit_ticks + ticks_since_leader_finished) / sim::ticks_per_second);
}

/// A default for a rival, in another colour than `focused`.
art::Appearance make_rival_appearance(std::size_t seat, art::Appearance focused) {
    constexpr std::size_t colour_count = art::colour_names.size();
    return {static_cast<std::uint8_t>((focused.colour + 1 + seat % (colour_count - 1)) % colour_count),
            static_cast<std::uint8_t>(seat % art::hat_names.size())};
}

RunnerView make_runner_view(const DisplayedRunner& displayed, art::Appearance default_appearance) {
    const InterpolatedPose& pose = displayed.pose;
    return {.x = pose.x,
            .height = pose.height,
            .pose = art::select_runner_sprite(pose.runner),
            .seat = displayed.seat,
            .name = displayed.name,
            .appearance = displayed.appearance.value_or(default_appearance),
            .boost = pose.runner.boost,
            .crash_count = pose.runner.crashes,
            .pad_landing_count = pose.runner.close_landings};
}

std::vector<BoostPad> find_boost_pads(std::span<const sim::Obstacle> obstacles, const sim::Course& course) {
    // A zone bounds the runner's left edge, but a player watches its feet.
    constexpr sim::Pixels foot_offset = 20;
    std::vector<BoostPad> pads;
    for (const sim::Obstacle& obstacle : obstacles) {
        if (const auto zone = sim::find_boost_zone(obstacle, course))
            pads.push_back({zone->left, zone->right + foot_offset});
    }
    return pads;
}

}  // namespace

void fill_race_view(View& view, std::span<const DisplayedRunner> runners, std::size_t focused_index,
                    const sim::Course& course, bool reduced_motion) {
    STAMPEDE_ASSERT(focused_index < runners.size());
    const DisplayedRunner& focused = runners[focused_index];
    const sim::Runner& runner = focused.pose.runner;
    const auto x = static_cast<sim::Pixels>(focused.pose.x);
    const auto visible_obstacles =
        course.find_obstacles_between(x - max_view_behind, x + sim::view_distance + 1);
    const bool has_finish = course.get_finish() != sim::Course::endless;
    view.scene = {.focused_runner = make_runner_view(focused, view.scene.focused_runner.appearance),
                  .obstacles = {visible_obstacles.begin(), visible_obstacles.end()},
                  .finish_x = has_finish ? std::optional(course.get_speed_curve().get_x(course.get_finish()) +
                                                         sim::runner_width)
                                         : std::nullopt,
                  .tick = runner.tick,
                  .darkness = has_finish ? 0 : get_darkness(runner, course, reduced_motion),
                  .reduced_motion = reduced_motion,
                  .max_boost = course.get_rule_set().max_boost,
                  .boost_pads = find_boost_pads(visible_obstacles, course),
                  .stun_ticks = course.get_rule_set().stun_ticks.value_or(0)};
    view.hud.score = format_hud_score(runner, course, reduced_motion);
    if (runners.size() < 2) return;

    // With no finish line, all running runners are tied, although their displayed ticks may differ slightly.
    const auto is_ahead = [&course, has_finish](const DisplayedRunner* a, const DisplayedRunner* b) {
        const sim::Runner& first = a->pose.runner;
        const sim::Runner& second = b->pose.runner;
        if (!has_finish && (first.is_running() || second.is_running())) return !second.is_running();
        return sim::is_ahead_of(first, second, course.get_mode());
    };
    std::vector<const DisplayedRunner*> ranking{&focused};
    for (const DisplayedRunner& displayed : runners) {
        if (&displayed != &focused) ranking.push_back(&displayed);
    }
    std::ranges::stable_sort(ranking, is_ahead);

    const sim::Runner& leader = ranking.front()->pose.runner;
    // With no finish line, the progress bar spans 60 s at first and then grows with the leader.
    const double total_progress =
        has_finish ? course.get_finish()
                   : std::max(leader.progress, 60 * sim::ticks_per_second * sim::ground_stride);
    std::vector<Standing>& standings = view.hud.standings;
    for (std::size_t index = 0; index < ranking.size(); ++index) {
        const DisplayedRunner& entry = *ranking[index];
        const bool is_tied = index > 0 && !is_ahead(ranking[index - 1], &entry);
        const RunnerView& entry_view =
            &entry == &focused
                ? view.scene.focused_runner
                : view.scene.rivals.emplace_back(make_runner_view(
                      entry, make_rival_appearance(entry.seat, view.scene.focused_runner.appearance)));
        standings.push_back({is_tied ? standings.back().place : static_cast<int>(index) + 1, entry.seat,
                             entry.name, format_leader_gap(entry.pose.runner, leader, course),
                             std::min(entry.pose.runner.progress / total_progress, 1.0), &entry == &focused,
                             entry_view.appearance});
    }
}

void fill_record_hud(Hud& hud, const Scores::Record& record, sim::Mode mode) {
    if (const sim::RunResult best(mode, record.best); best.is_rankable())
        hud.best_result = "HI " + format_hud_result(best);
    for (const int value : record.recent)
        hud.recent_results.push_back((hud.recent_results.empty() ? "LAST " : "") +
                                     format_hud_result({mode, value}));
}

InterpolatedPose extrapolate_pose(const sim::Runner& runner, sim::Keys keys, double tick_fraction,
                                  const sim::Course& course) {
    // Collisions are ignored, because `keys` may change before the tick ends.
    sim::Runner next = runner;
    sim::step_without_collisions(next, keys, course);
    return interpolate_pose(runner, next, tick_fraction, course);
}

void append_sound_cues(std::vector<SoundCue>& cues, const sim::Runner& before, const sim::Runner& after,
                       const sim::Course& course) {
    if (after.tick <= before.tick) return;
    const sim::Tick air_ticks = after.body.air_ticks;
    if (air_ticks > 0 && air_ticks <= after.tick - before.tick) cues.push_back(SoundCue::jump);
    if (after.crashes > before.crashes) {
        cues.push_back(SoundCue::crash);
    } else if (after.close_landings > before.close_landings) {
        cues.push_back(after.boost == course.get_rule_set().max_boost ? SoundCue::boost_full
                                                                      : SoundCue::boost_gain);
    } else if (after.boost < before.boost) {
        cues.push_back(SoundCue::boost_loss);
    }
    if (after.status == sim::Status::finished) {
        cues.push_back(SoundCue::finish);
    } else if (course.get_finish() == sim::Course::endless &&
               sim::compute_score(after, course) / milestone_interval_points >
                   sim::compute_score(before, course) / milestone_interval_points) {
        cues.push_back(SoundCue::points);
    }
}

}  // namespace stampede::client
