#include "client/core/ui/solo_run.hpp"

#include <algorithm>
#include <utility>

namespace stampede::client {

SoloRun::SoloRun(sim::Course course, const sim::Runner& start, std::optional<Ghost> ghost)
    : course_(std::move(course)), runner_(start), ghost_(std::move(ghost)) {
    resume({});
    advance_ghost();
}

bool SoloRun::step_if_due(Time now, Keyboard& keyboard) {
    const Time tick_end = start_ + to_duration(runner_.tick + 1);
    if (!runner_.is_running() || tick_end > now) return false;
    const sim::Keys keys = keyboard.take_keys(runner_, tick_end);
    keys_.append(keys);
    sim::step_runner(runner_, keys, course_);
    advance_ghost();
    return true;
}

void SoloRun::advance_ghost() {
    if (!ghost_) return;
    const sim::Tick last_tick = ghost_->keys.get_length();
    sim::replay_keys(ghost_runner_, ghost_->keys, std::min(runner_.tick, last_tick), course_);
    if (ghost_runner_.is_running() && ghost_runner_.tick == last_tick)
        ghost_runner_.status = sim::Status::stopped;
}

double SoloRun::get_completed_fraction() const {
    return std::min(static_cast<double>(runner_.progress) / course_.get_finish(), 1.0);
}

replay::Replay SoloRun::make_replay(const sim::CourseSpec& spec) const {
    replay::Replay run{.course = spec, .keys = keys_, .outcome = sim::make_outcome(runner_, course_)};
    if (runner_.is_running()) run.outcome.status = sim::Status::stopped;
    return run;
}

std::vector<DisplayedRunner> SoloRun::make_contestants(Time now, const Keyboard& keyboard) const {
    const double elapsed_ticks = to_seconds(now - start_ - to_duration(runner_.tick)) * sim::ticks_per_second;
    const double fraction = runner_.is_running() ? std::clamp(elapsed_ticks, 0.0, 1.0) : 0;
    std::vector<DisplayedRunner> contestants{
        {extrapolate_pose(runner_, keyboard.peek_keys(runner_, now), fraction, course_), 1, "You"}};
    if (ghost_) {
        contestants.push_back(
            {extrapolate_pose(ghost_runner_, ghost_->keys.at(ghost_runner_.tick + 1), fraction, course_), 0,
             ghost_->name});
    }
    return contestants;
}

}  // namespace stampede::client
