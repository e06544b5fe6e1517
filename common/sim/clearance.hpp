#pragma once

#include "common/sim/jump.hpp"
#include "common/sim/obstacle.hpp"

namespace stampede::sim {

/// The take-off interval in which one jump clears one obstacle. It is conservative, because it uses bounding
/// boxes.
struct Clearance {
    /// A press at any distance from `earliest` to `latest` clears the obstacle. `latest` is less than
    /// `earliest` if the jump is too low or too short.
    Micropixels earliest = 0;
    Micropixels latest = 0;
    /// The horizontal distance from take-off to landing.
    Micropixels length = 0;
    /// The ticks of ascent below the obstacle's clearing height.
    Tick climb_ticks = 0;

    [[nodiscard]] Micropixels get_margin() const { return latest - earliest; }
};

Clearance compute_clearance(const JumpArc& arc, const Obstacle& obstacle, Micropixels air_speed);

}  // namespace stampede::sim
