#pragma once

#include <span>
#include <vector>

#include "common/protocol/replay.hpp"

namespace stampede::client {

/// A run's elapsed time at evenly spaced checkpoints, with how much of it each kind of mistake cost. The
/// checkpoints are fractions of the course, so runs on different courses can be compared.
class RunTrace {
public:
    static constexpr int section_count = 120;

    /// In seconds since the start. The losses are relative to running at the highest boost.
    struct Checkpoint {
        double elapsed = 0;
        /// The stuns, and the boost that the crashes removed until it was regained.
        double crash_loss = 0;
        /// The rest of the boost that the runner lacked.
        double boost_loss = 0;
    };

    /// `course` must be that of `run`.
    static RunTrace from_replay(const replay::Replay& run, const sim::Course& course);

    /// Extends the trace to `runner`. It is exact if called for every tick, and interpolates over skipped
    /// ones. It ignores a state that is not later than the last, and a course with no finish line.
    void record_state(const sim::Runner& runner, const sim::Course& course);

    /// The start, and the end of each section that the runner has completed.
    [[nodiscard]] std::span<const Checkpoint> get_checkpoints() const { return checkpoints_; }

private:
    [[nodiscard]] Checkpoint accumulate_losses(const sim::Runner& runner, const sim::RuleSet& rules) const;
    void update_crash_free_boost(const sim::Runner& runner, const sim::RuleSet& rules);

    std::vector<Checkpoint> checkpoints_{Checkpoint{}};
    sim::Runner last_runner_;
    Checkpoint last_totals_;
    /// The boost level that the same landings would have given with no crash.
    int crash_free_boost_ = 0;
};

/// The states in which `run` has just crashed, in order. `course` must be that of `run`.
std::vector<sim::Runner> find_crash_states(const replay::Replay& run, const sim::Course& course);

/// The tick of each crash of `run`, as a fraction of its duration.
std::vector<double> find_crash_times(const replay::Replay& run, const sim::Course& course);

}  // namespace stampede::client
