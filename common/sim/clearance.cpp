#include "common/sim/clearance.hpp"

namespace stampede::sim {

Clearance compute_clearance(const JumpArc& arc, const Obstacle& obstacle, Micropixels air_speed) {
    const Pixels clearing_height = get_clearing_height(obstacle);
    Tick climb_ticks = 0;
    while (climb_ticks < arc.ticks && arc.at(climb_ticks + 1) < clearing_height) ++climb_ticks;
    Tick last_tick_above = climb_ticks;
    while (last_tick_above < arc.ticks && arc.at(last_tick_above + 1) >= clearing_height) ++last_tick_above;
    return {.earliest = obstacle.get_right_edge() * pixel - (last_tick_above + 1) * air_speed,
            .latest = (obstacle.x - runner_width) * pixel - climb_ticks * air_speed,
            .length = arc.ticks * air_speed,
            .climb_ticks = climb_ticks};
}

}  // namespace stampede::sim
