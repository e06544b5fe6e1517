#include "client/core/session/rival_predictor.hpp"

#include <algorithm>
#include <cmath>

#include "common/protocol/constants.hpp"

namespace stampede::client {
namespace {

/// Time constants, in ticks, of the exponential decay of a prediction error. The horizontal error after a
/// crash is the largest, and would look discontinuous if it decayed as fast as a height error.
constexpr double height_fade_ticks = 1.5;
constexpr double x_fade_ticks = 5;
/// The prediction horizon. Beyond it the connection is presumed down, and the rival stops moving.
constexpr sim::Tick max_prediction_ticks = 2 * protocol::input_window_ticks;
/// The factor by which a candidate's accumulated error is multiplied at each tick.
constexpr double error_decay_per_tick = 0.999;

}  // namespace

InterpolatedPose interpolate_pose(const sim::Runner& before, const sim::Runner& after, double fraction,
                                  const sim::Course& course) {
    const auto get_x = [&course](const sim::Runner& runner) {
        return static_cast<double>(course.get_speed_curve().get_distance(runner.progress)) / sim::pixel;
    };
    return {after, std::lerp(get_x(before), get_x(after), fraction),
            std::lerp(static_cast<double>(before.body.height), after.body.height, fraction)};
}

InputPredictor::InputPredictor() {
    for (const int skill : {50, 15, 70, 90})
        candidates_.push_back({{sim::PlayStyle::from_skill(skill).remove_errors(), 0}});
}

void InputPredictor::score_candidates(const sim::Runner& confirmed, const sim::Course& course) {
    const sim::Tick elapsed_ticks = confirmed.tick - last_confirmed_.tick;
    if (elapsed_ticks > 0 && elapsed_ticks <= max_prediction_ticks &&
        confirmed.crashes == last_confirmed_.crashes) {
        for (Candidate& candidate : candidates_) {
            sim::Runner runner = last_confirmed_;
            while (runner.is_running() && runner.tick < confirmed.tick) {
                sim::step_without_collisions(runner, candidate.pilot.choose_keys(runner, course), course);
            }
            candidate.height_error = candidate.height_error * std::pow(error_decay_per_tick, elapsed_ticks) +
                                     std::abs(runner.body.height - confirmed.body.height);
        }
        best_index_ = static_cast<std::size_t>(
            std::ranges::min_element(candidates_, {}, &Candidate::height_error) - candidates_.begin());
    }
    last_confirmed_ = confirmed;
}

sim::Keys InputPredictor::operator()(const sim::Runner& predicted, const sim::Runner& confirmed,
                                     const sim::Course& course) {
    if (confirmed.tick != last_confirmed_.tick) score_candidates(confirmed, course);
    return candidates_[best_index_].pilot.choose_keys(predicted, course);
}

InterpolatedPose RivalPredictor::predict_pose(double current_tick, const sim::Course& course) {
    const sim::Tick target_tick =
        std::min(static_cast<sim::Tick>(std::ceil(current_tick)), confirmed_.tick + max_prediction_ticks);
    while (after_.is_running() && after_.tick < target_tick) {
        before_ = after_;
        sim::step_without_collisions(after_, predict_keys_(after_, confirmed_, course), course);
    }
    InterpolatedPose pose =
        interpolate_pose(before_, after_, std::clamp(current_tick - before_.tick, 0.0, 1.0), course);
    // A rival whose clock is ahead can be confirmed beyond `current_tick`, and is extrapolated backwards.
    if (after_.is_running() && after_.stun_ticks_left == 0 && before_.tick > current_tick &&
        before_.tick > 0) {
        pose.x -= (before_.tick - current_tick) *
                  static_cast<double>(sim::get_runner_speed(before_, course)) / sim::pixel;
    }
    return pose;
}

InterpolatedPose RivalPredictor::update_pose(const sim::Runner& confirmed, double current_tick,
                                             const sim::Course& course) {
    const double elapsed = std::max(current_tick - last_update_tick_, 0.0);
    last_update_tick_ = current_tick;
    InterpolatedPose pose = predict_pose(current_tick, course);
    if (confirmed != confirmed_) {
        const InterpolatedPose previous_pose = pose;
        confirmed_ = before_ = after_ = confirmed;
        pose = predict_pose(current_tick, course);
        error_x_ += previous_pose.x - pose.x;
        error_height_ += previous_pose.height - pose.height;
    }
    error_x_ *= std::exp(-elapsed / x_fade_ticks);
    error_height_ *= std::exp(-elapsed / height_fade_ticks);
    pose.x += error_x_;
    pose.height = std::max(pose.height + error_height_, 0.0);
    return pose;
}

}  // namespace stampede::client
