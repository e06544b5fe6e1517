#include "common/sim/boost.hpp"

namespace stampede::sim {

std::optional<BoostZone> find_boost_zone(const Obstacle& obstacle, const Course& course) {
    if (course.get_rule_set().max_boost == 0 || !obstacle.needs_jump()) return std::nullopt;
    const SpeedCurve& curve = course.get_speed_curve();
    const Pixels left = obstacle.get_right_edge();
    return BoostZone{left, curve.get_x(curve.find_progress_at(left) +
                                       course.get_parameters().boost_zone_ticks * ground_stride)};
}

}  // namespace stampede::sim
