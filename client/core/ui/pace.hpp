#pragma once

#include "client/core/ui/coaching_view.hpp"
#include "client/core/ui/run_review.hpp"
#include "client/core/ui/solo_run.hpp"

namespace stampede::client {

/// The progress bar, medals and split times of a solo `run` on the course `spec`. `trace` is that of `run`.
/// `best_value` is the player's best result, or 0, and `best` its trace. A scored run has no splits, and its
/// bar spans the best score or the next medal, whichever is higher.
Pace make_pace(const SoloRun& run, const sim::CourseSpec& spec, const RunTrace& trace, int best_value,
               const std::optional<ReferenceRun>& best);

}  // namespace stampede::client
