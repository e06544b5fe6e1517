#pragma once

#include <vector>

#include "client/core/platform.hpp"
#include "client/core/ui/race_view.hpp"

namespace stampede::client {

/// The status of `runner`, which is playing `run`. Only the replay knows that a run was stopped.
sim::Status get_final_status(const replay::Replay& run, const sim::Runner& runner);

/// Plays the other runs of a stored race alongside a replay.
class ReplayRivals {
public:
    /// Each of `runs` must have been verified on `course`, which must outlive this object.
    ReplayRivals(std::vector<NamedReplay> runs, const sim::Course& course);

    /// Appends each rival at `position`, in fractional ticks. With `has_ended`, they keep that position but
    /// take their final state, so that the standings are the stored ones.
    void append_runners(std::vector<DisplayedRunner>& runners, double position, bool has_ended);

private:
    struct Rival {
        NamedReplay replay;
        sim::Runner runner;
    };

    void advance_runner(sim::Runner& runner, const replay::Replay& run, sim::Tick tick) const;

    const sim::Course& course_;
    std::vector<Rival> rivals_;
};

}  // namespace stampede::client
