// Boost: a speed level that a close landing raises, any other landing lowers, and a crash resets.
#pragma once

#include <optional>

#include "common/sim/course.hpp"

namespace stampede::sim {

/// The interval behind an obstacle in which the runner's left edge must land to gain a boost level.
struct BoostZone {
    /// World x coordinates, both inclusive.
    Pixels left = 0;
    Pixels right = 0;
};

/// The zone behind `obstacle`; nullopt if it needs no jump or the course's rule set has no boost. It is the
/// same at every boost level, so a faster runner has less time in which to hit it.
std::optional<BoostZone> find_boost_zone(const Obstacle& obstacle, const Course& course);

}  // namespace stampede::sim
