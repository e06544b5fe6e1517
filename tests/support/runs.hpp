// Records replays for tests.
#pragma once

#include <cstdint>
#include <string>

#include "common/protocol/replay.hpp"
#include "common/sim/autopilot.hpp"

namespace stampede::test {

/// Simulates until the run ends, or stops it at `max_ticks`. `choose_keys(runner)` returns the next tick's
/// keys.
template <typename KeySource>
replay::Replay record_run(const sim::CourseSpec& spec, const sim::Course& course, KeySource choose_keys,
                          sim::Tick max_ticks = sim::max_run_ticks) {
    replay::Replay run{.course = spec};
    sim::Runner runner;
    while (runner.is_running() && runner.tick < max_ticks) {
        const sim::Keys keys = choose_keys(runner);
        run.keys.append(keys);
        sim::step_runner(runner, keys, course);
    }
    if (runner.is_running()) runner.status = sim::Status::stopped;
    run.outcome = sim::make_outcome(runner, course);
    return run;
}

inline replay::Replay record_autopilot_run(const sim::CourseSpec& spec, const sim::PlayStyle& style,
                                           sim::Tick max_ticks = sim::max_run_ticks) {
    const sim::Course course(spec);
    sim::Autopilot pilot(style, spec.seed + 1);
    return record_run(
        spec, course, [&](const sim::Runner& runner) { return pilot.choose_keys(runner, course); },
        max_ticks);
}

inline replay::Replay record_autopilot_run(const sim::CourseSpec& spec, int skill,
                                           sim::Tick max_ticks = sim::max_run_ticks) {
    return record_autopilot_run(spec, sim::PlayStyle::from_skill(skill), max_ticks);
}

/// Calls `check` with a spec of each mode and difficulty.
template <typename Check>
void for_each_course_spec(std::uint64_t seed, Check check) {
    for (const sim::Mode mode : sim::modes) {
        for (const sim::Difficulty difficulty : sim::difficulties)
            check(sim::CourseSpec{mode, difficulty, seed});
    }
}

inline std::string format_course_spec(const sim::CourseSpec& spec) {
    return std::string(sim::get_name(spec.mode)) + " " + std::string(sim::get_name(spec.difficulty)) + " " +
           std::to_string(spec.seed);
}

}  // namespace stampede::test
