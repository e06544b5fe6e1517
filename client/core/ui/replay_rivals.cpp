#include "client/core/ui/replay_rivals.hpp"

#include <algorithm>
#include <utility>

namespace stampede::client {

sim::Status get_final_status(const replay::Replay& run, const sim::Runner& runner) {
    return runner.tick == run.keys.get_length() ? run.outcome.status : runner.status;
}

ReplayRivals::ReplayRivals(std::vector<NamedReplay> runs, const sim::Course& course) : course_(course) {
    for (NamedReplay& run : runs) rivals_.push_back({std::move(run)});
}

void ReplayRivals::advance_runner(sim::Runner& runner, const replay::Replay& run, sim::Tick tick) const {
    if (tick < runner.tick) runner = {};
    sim::replay_keys(runner, run.keys, std::min(tick, run.keys.get_length()), course_);
    runner.status = get_final_status(run, runner);
}

void ReplayRivals::append_runners(std::vector<DisplayedRunner>& runners, double position, bool has_ended) {
    const auto tick = static_cast<sim::Tick>(position);
    const double fraction = position - tick;
    for (Rival& rival : rivals_) {
        const replay::Replay& run = rival.replay.run;
        advance_runner(rival.runner, run, tick);
        sim::Runner next = rival.runner;
        if (fraction > 0) advance_runner(next, run, tick + 1);
        InterpolatedPose pose = interpolate_pose(rival.runner, next, fraction, course_);
        if (has_ended) advance_runner(pose.runner, run, run.keys.get_length());
        runners.push_back({.pose = pose, .seat = runners.size(), .name = rival.replay.name});
    }
}

}  // namespace stampede::client
