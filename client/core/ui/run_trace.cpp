#include "client/core/ui/run_trace.hpp"

#include <algorithm>
#include <cmath>

namespace stampede::client {

RunTrace RunTrace::from_replay(const replay::Replay& run, const sim::Course& course) {
    RunTrace trace;
    for (sim::Runner runner; runner.is_running() && runner.tick < run.keys.get_length();) {
        sim::step_runner(runner, run.keys.at(runner.tick + 1), course);
        trace.record_state(runner, course);
    }
    return trace;
}

RunTrace::Checkpoint RunTrace::accumulate_losses(const sim::Runner& runner, const sim::RuleSet& rules) const {
    const sim::Tick stunned_ticks = (runner.crashes - last_runner_.crashes) * rules.stun_ticks.value_or(0) +
                                    last_runner_.stun_ticks_left - runner.stun_ticks_left;
    const double running_seconds =
        static_cast<double>(runner.tick - last_runner_.tick - stunned_ticks) / sim::ticks_per_second;
    const double loss_per_level =
        running_seconds * sim::boost_level_percent / (100 + rules.max_boost * sim::boost_level_percent);
    return {.elapsed = static_cast<double>(runner.tick) / sim::ticks_per_second,
            .crash_loss = last_totals_.crash_loss +
                          static_cast<double>(stunned_ticks) / sim::ticks_per_second +
                          (crash_free_boost_ - last_runner_.boost) * loss_per_level,
            .boost_loss = last_totals_.boost_loss + (rules.max_boost - crash_free_boost_) * loss_per_level};
}

void RunTrace::update_crash_free_boost(const sim::Runner& runner, const sim::RuleSet& rules) {
    const int gain_count = runner.close_landings - last_runner_.close_landings;
    const bool has_landed = last_runner_.body.is_airborne() && last_runner_.stun_ticks_left == 0 &&
                            runner.body.air_ticks <= last_runner_.body.air_ticks;
    const int change = has_landed && gain_count == 0 ? -1 : gain_count;
    crash_free_boost_ = std::max(std::min(crash_free_boost_ + change, rules.max_boost), runner.boost);
}

void RunTrace::record_state(const sim::Runner& runner, const sim::Course& course) {
    if (course.get_finish() == sim::Course::endless || runner.tick <= last_runner_.tick) return;
    const Checkpoint totals = accumulate_losses(runner, course.get_rule_set());
    while (std::ssize(checkpoints_) <= section_count && runner.progress > last_runner_.progress) {
        const double progress =
            course.get_finish() * static_cast<double>(checkpoints_.size()) / section_count;
        if (progress > runner.progress) break;
        const double fraction =
            (progress - last_runner_.progress) / (runner.progress - last_runner_.progress);
        checkpoints_.push_back({std::lerp(last_totals_.elapsed, totals.elapsed, fraction),
                                std::lerp(last_totals_.crash_loss, totals.crash_loss, fraction),
                                std::lerp(last_totals_.boost_loss, totals.boost_loss, fraction)});
    }
    if (runner.time_ms > 0) checkpoints_.back().elapsed = runner.time_ms / 1000.0;
    update_crash_free_boost(runner, course.get_rule_set());
    last_runner_ = runner;
    last_totals_ = totals;
}

std::vector<sim::Runner> find_crash_states(const replay::Replay& run, const sim::Course& course) {
    std::vector<sim::Runner> states;
    for (sim::Runner runner; runner.is_running() && runner.tick < run.keys.get_length();) {
        sim::step_runner(runner, run.keys.at(runner.tick + 1), course);
        if (runner.crashes > std::ssize(states)) states.push_back(runner);
    }
    return states;
}

std::vector<double> find_crash_times(const replay::Replay& run, const sim::Course& course) {
    std::vector<double> times;
    for (const sim::Runner& crashed : find_crash_states(run, course))
        times.push_back(static_cast<double>(crashed.tick) / run.keys.get_length());
    return times;
}

}  // namespace stampede::client
