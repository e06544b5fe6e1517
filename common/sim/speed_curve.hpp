#pragma once

#include <algorithm>
#include <cstdint>

#include "common/sim/rules.hpp"

namespace stampede::sim {

/// A position along the course, in tenths of a tick of running on the ground. Speed and distance are
/// functions of it, so all runners reach each obstacle at the same speed, regardless of elapsed time.
using Progress = std::int32_t;

inline constexpr Progress ground_stride = 10;

inline constexpr Pixels pixels_per_point = 40;

constexpr int to_score(Micropixels distance) {
    const Micropixels whole_pixels = (distance + pixel - 1) / pixel;
    return static_cast<int>((whole_pixels + pixels_per_point / 2) / pixels_per_point);
}

/// The speed curve of a difficulty, in closed form.
class SpeedCurve {
public:
    explicit constexpr SpeedCurve(const DifficultyParameters& parameters)
        : start_speed_(parameters.start_speed),
          speed_gain_(parameters.speed_gain),
          top_speed_(parameters.top_speed),
          ramp_ticks_((top_speed_ - start_speed_ + speed_gain_ - 1) / speed_gain_) {}

    [[nodiscard]] constexpr Micropixels get_speed(Progress progress) const {
        return std::min(start_speed_ + speed_gain_ * (progress / ground_stride), top_speed_);
    }

    [[nodiscard]] constexpr Micropixels get_distance(Progress progress) const {
        const std::int64_t ticks = progress / ground_stride;
        const std::int64_t ramp = std::min(ticks, ramp_ticks_);
        return start_speed_ * ramp + speed_gain_ * (ramp * (ramp - 1) / 2) + top_speed_ * (ticks - ramp) +
               get_speed(progress) * (progress % ground_stride) / ground_stride;
    }

    /// The world x coordinate of the runner's left edge.
    [[nodiscard]] constexpr Pixels get_x(Progress progress) const {
        return static_cast<Pixels>(get_distance(progress) / pixel);
    }

    /// The minimum progress at which `get_x` is at least `x`, by binary search.
    [[nodiscard]] constexpr Progress find_progress_at(Pixels x) const {
        Progress low = 0;
        auto high = static_cast<Progress>(x * pixel / start_speed_ + 1) * ground_stride;
        while (low < high) {
            const Progress middle = low + (high - low) / 2;
            if (get_distance(middle) >= x * pixel) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

private:
    Micropixels start_speed_;
    Micropixels speed_gain_;
    Micropixels top_speed_;
    std::int64_t ramp_ticks_;
};

}  // namespace stampede::sim
