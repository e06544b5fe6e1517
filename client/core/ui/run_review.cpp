#include "client/core/ui/run_review.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "common/sim/autopilot.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr std::size_t stretch_section_count = 10;
/// The minimum time from the start of a stretch to its first obstacle.
constexpr sim::Tick stretch_lead_ticks = 18;
/// The part of a scored run's stretch before its end, and the part after it.
constexpr sim::Progress scored_stretch_before = 3 * sim::ticks_per_second * sim::ground_stride;
constexpr sim::Progress scored_stretch_after = sim::ticks_per_second * sim::ground_stride;
/// A smaller loss, in seconds, is not worth a summary.
constexpr double min_summary_loss = 0.05;

RunTrace trace_perfect_run(const sim::Course& course) {
    sim::Autopilot pilot(sim::PlayStyle::from_skill(sim::max_skill), 0);
    RunTrace trace;
    for (sim::Runner runner; runner.is_running();) {
        sim::step_runner(runner, pilot.choose_keys(runner, course), course);
        trace.record_state(runner, course);
    }
    return trace;
}

std::vector<double> compute_gaps(const RunTrace& trace, const RunTrace& reference) {
    std::vector<double> gaps(std::min(trace.get_checkpoints().size(), reference.get_checkpoints().size()));
    for (std::size_t index = 0; index < gaps.size(); ++index)
        gaps[index] = trace.get_checkpoints()[index].elapsed - reference.get_checkpoints()[index].elapsed;
    return gaps;
}

/// The first and last index of the `stretch_section_count` sections over which `gaps` grows most.
std::pair<std::size_t, std::size_t> find_worst_sections(const std::vector<double>& gaps) {
    const std::size_t length = std::min(stretch_section_count, gaps.size() - 1);
    std::size_t worst = 0;
    for (std::size_t first = 1; first + length < gaps.size(); ++first) {
        if (gaps[first + length] - gaps[first] > gaps[worst + length] - gaps[worst]) worst = first;
    }
    return {worst, worst + length};
}

bool can_start_stretch(const sim::Runner& runner, const sim::Course& course) {
    if (runner.body.is_airborne() || runner.stun_ticks_left > 0) return false;
    if (runner.next_obstacle >= course.get_obstacles().size()) return true;
    const sim::Pixels distance = course.get_obstacles()[runner.next_obstacle].x - sim::runner_width -
                                 course.get_speed_curve().get_x(runner.progress);
    return distance * sim::pixel >= stretch_lead_ticks * sim::get_runner_speed(runner, course);
}

/// The last state of `run` at or before `progress` from which a stretch can start.
sim::Runner find_stretch_start(const replay::Replay& run, const sim::Course& course, sim::Progress progress) {
    sim::Runner start;
    for (sim::Runner runner;
         runner.is_running() && runner.tick < run.keys.get_length() && runner.progress <= progress;) {
        if (can_start_stretch(runner, course)) start = runner;
        sim::step_runner(runner, run.keys.at(runner.tick + 1), course);
    }
    return start;
}

/// `crashed` is the last state of a run that a crash ended.
std::string describe_fatal_crash(const sim::Runner& crashed, const sim::Course& course) {
    const sim::Obstacle& obstacle = course.get_obstacles()[crashed.next_obstacle];
    if (obstacle.height == sim::high_bird_height) return "Stay down under a high bird.";
    if (!obstacle.needs_jump()) return "That bird needed a duck.";
    if (!crashed.body.is_airborne()) return "You were on the ground: jump sooner.";
    if (crashed.body.fast_falling) return "You fast-fell too soon.";
    return crashed.body.velocity > 0 ? "You jumped too late." : "You jumped too early, or too low.";
}

}  // namespace

std::optional<ReferenceRun> make_best_reference(const std::optional<replay::Replay>& best) {
    return best.transform([](const replay::Replay& run) {
        return ReferenceRun{"your best", RunTrace::from_replay(run, sim::Course(run.course))};
    });
}

std::string format_gap(double seconds) {
    // Adding 0 turns a negative zero into a positive one.
    return std::format("{:+.2f}", std::round(seconds * 100) / 100 + 0.0);
}

RunReview::RunReview(replay::Replay run, std::optional<ReferenceRun> rival, std::optional<ReferenceRun> best)
    : run_(std::move(run)) {
    const sim::Course course(run_.course);
    if (course.get_finish() == sim::Course::endless) {
        review_scored_run(course);
    } else {
        review_timed_run(course, std::move(rival), std::move(best));
    }
}

void RunReview::review_scored_run(const sim::Course& course) {
    sim::Runner last;
    sim::replay_keys(last, run_.keys, run_.keys.get_length(), course);
    worst_stretch_ = {find_stretch_start(run_, course, last.progress - scored_stretch_before),
                      last.progress + scored_stretch_after};
    if (last.status != sim::Status::crashed) return;
    summary_ = describe_fatal_crash(last, course);
    paragraphs_.push_back(summary_);
}

void RunReview::review_timed_run(const sim::Course& course, std::optional<ReferenceRun> rival,
                                 std::optional<ReferenceRun> best) {
    const RunTrace trace = RunTrace::from_replay(run_, course);
    const ReferenceRun perfect{"a perfect run", trace_perfect_run(course)};
    const auto [first, last] = find_worst_sections(compute_gaps(trace, perfect.trace));
    const auto to_progress = [&course](std::size_t index) {
        return course.get_finish() * static_cast<sim::Progress>(index) / RunTrace::section_count;
    };
    worst_stretch_ = {find_stretch_start(run_, course, to_progress(first)),
                      to_progress(std::max<std::size_t>(last, 1))};
    if (last == 0) return;

    const double finish = course.get_finish();
    chart_ = GapChart{.section_count = RunTrace::section_count,
                      .worst_stretch_start = worst_stretch_.start.progress / finish,
                      .worst_stretch_end = worst_stretch_.end / finish};
    for (const sim::Runner& crashed : find_crash_states(run_, course))
        chart_->crash_positions.push_back(crashed.progress / finish);
    add_comparison(trace, std::move(rival).value_or(perfect));
    if (best) add_comparison(trace, *best);
}

void RunReview::add_comparison(const RunTrace& trace, const ReferenceRun& reference) {
    std::vector<double> gaps = compute_gaps(trace, reference.trace);
    const RunTrace::Checkpoint& own = trace.get_checkpoints()[gaps.size() - 1];
    const RunTrace::Checkpoint& other = reference.trace.get_checkpoints()[gaps.size() - 1];
    const double crash_gap = own.crash_loss - other.crash_loss;
    const double boost_gap = own.boost_loss - other.boost_loss;

    struct Cause {
        const char* name;
        double gap;
    };
    // The only other way to lose time is to be in the air.
    std::vector<Cause> causes{{"crashes", crash_gap},
                              {"jumps too high", gaps.back() - crash_gap - boost_gap}};
    if (sim::find_rule_set(run_.course.mode, run_.course.rules_version)->max_boost > 0)
        causes.push_back({"missed boosts", boost_gap});

    std::vector<std::string> parts;
    parts.reserve(causes.size());
    for (const Cause& cause : causes)
        parts.push_back(std::format("{} {}", cause.name, format_gap(cause.gap)));
    const bool is_partial = std::ssize(gaps) <= RunTrace::section_count;
    paragraphs_.push_back(std::format(
        "{} s to {}{}:", format_gap(gaps.back()), reference.label,
        is_partial ? std::format(" at {}%", 100 * (std::ssize(gaps) - 1) / RunTrace::section_count) : ""));
    paragraphs_.push_back(join_text(parts, ", "));
    if (const Cause worst = std::ranges::max(causes, {}, &Cause::gap);
        summary_.empty() && worst.gap >= min_summary_loss)
        summary_ = std::format("You lost {:.2f} s to {} in {}.", worst.gap, reference.label, worst.name);

    const auto [min_gap, max_gap] = std::ranges::minmax(gaps);
    chart_->min_gap = std::min(chart_->min_gap, min_gap);
    chart_->max_gap = std::max(chart_->max_gap, max_gap);
    chart_->series.push_back({reference.label, std::move(gaps)});
}

}  // namespace stampede::client
