#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "common/sim/autopilot.hpp"

namespace stampede::client {

/// A runner's position between two ticks, in pixels.
struct InterpolatedPose {
    /// The state at the later tick.
    sim::Runner runner;
    double x = 0;
    double height = 0;
};

/// Interpolates linearly from `before`, at a `fraction` of 0, to `after`, at 1.
InterpolatedPose interpolate_pose(const sim::Runner& before, const sim::Runner& after, double fraction,
                                  const sim::Course& course);

/// Predicts a rival's keys with the autopilot style that has the lowest recent height error.
class InputPredictor {
public:
    InputPredictor();

    /// Returns the keys for the next tick of `predicted`, which was extrapolated from `confirmed`.
    sim::Keys operator()(const sim::Runner& predicted, const sim::Runner& confirmed,
                         const sim::Course& course);

private:
    struct Candidate {
        sim::Autopilot pilot;
        double height_error = 0;
    };

    void score_candidates(const sim::Runner& confirmed, const sim::Course& course);

    std::vector<Candidate> candidates_;
    std::size_t best_index_ = 0;
    sim::Runner last_confirmed_;
};

/// Extrapolates one rival from its confirmed state, and smooths each correction. The prediction ignores
/// collisions, so every displayed crash is confirmed.
class RivalPredictor {
public:
    using PredictKeys = std::function<sim::Keys(const sim::Runner& predicted, const sim::Runner& confirmed,
                                                const sim::Course&)>;

    explicit RivalPredictor(PredictKeys predict_keys = InputPredictor())
        : predict_keys_(std::move(predict_keys)) {}

    /// `current_tick` is the fractional number of ticks since the start.
    InterpolatedPose update_pose(const sim::Runner& confirmed, double current_tick,
                                 const sim::Course& course);

private:
    InterpolatedPose predict_pose(double current_tick, const sim::Course& course);

    PredictKeys predict_keys_;
    sim::Runner confirmed_;
    sim::Runner before_;
    sim::Runner after_;
    double last_update_tick_ = 0;
    double error_x_ = 0;
    double error_height_ = 0;
};

}  // namespace stampede::client
