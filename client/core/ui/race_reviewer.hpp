#pragma once

#include <optional>
#include <vector>

#include "client/core/session/race_replica.hpp"
#include "client/core/ui/run_review.hpp"

namespace stampede::client {

/// Traces every runner of one online race, and reviews the local run against the winner's, or against the
/// runner-up's if it won.
class RaceReviewer {
public:
    /// Call it at each frame. It records the confirmed states.
    void update(const RaceReplica& race);
    /// `run` is the verified local run, and `best` the player's best from before it.
    void set_local_run(replay::Replay run, const std::optional<replay::Replay>& best);

    /// Empty until the update after `set_local_run`. Until the race is over, it compares with the rival who
    /// led then.
    [[nodiscard]] const std::optional<RunReview>& get_review() const { return review_; }

private:
    [[nodiscard]] std::optional<ReferenceRun> find_best_rival(const RaceReplica& race) const;

    /// Indexed by seat.
    std::vector<RunTrace> traces_;
    std::optional<replay::Replay> run_;
    std::optional<ReferenceRun> best_;
    std::optional<RunReview> review_;
    bool is_review_final_ = false;
};

}  // namespace stampede::client
