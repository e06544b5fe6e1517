#include "client/core/ui/race_reviewer.hpp"

#include <utility>

namespace stampede::client {

void RaceReviewer::update(const RaceReplica& race) {
    const auto& entrants = race.get_state().entrants;
    traces_.resize(entrants.size());
    for (std::size_t seat = 0; seat < entrants.size(); ++seat)
        traces_[seat].record_state(entrants[seat].runner, race.get_course());
    if (!run_ || (review_ && is_review_final_ == race.is_over())) return;
    review_.emplace(*run_, find_best_rival(race), best_);
    is_review_final_ = race.is_over();
}

void RaceReviewer::set_local_run(replay::Replay run, const std::optional<replay::Replay>& best) {
    run_ = std::move(run);
    best_ = make_best_reference(best);
}

std::optional<ReferenceRun> RaceReviewer::find_best_rival(const RaceReplica& race) const {
    const auto& entrants = race.get_state().entrants;
    std::optional<std::size_t> best_seat;
    for (std::size_t seat = 0; seat < traces_.size(); ++seat) {
        if (seat == race.get_seat()) continue;
        if (!best_seat || sim::is_ahead_of(entrants[seat].runner, entrants[*best_seat].runner,
                                           race.get_course().get_mode()))
            best_seat = seat;
    }
    return best_seat.transform(
        [&](std::size_t seat) { return ReferenceRun{entrants[seat].name, traces_[seat]}; });
}

}  // namespace stampede::client
