#pragma once

#include <cstdint>

#include "common/sim/obstacle.hpp"
#include "common/sim/random.hpp"

namespace stampede::sim {

/// The original game's distribution of obstacles and gaps. It does not guarantee a solvable course.
class ObstacleGenerator {
public:
    struct GeneratedObstacle {
        /// Not yet placed: its `x` is 0.
        Obstacle obstacle;
        /// The requested distance to the next obstacle.
        Pixels gap = 0;
    };

    ObstacleGenerator(const DifficultyParameters& parameters, std::uint64_t seed)
        : parameters_(parameters), random_(seed) {}

    GeneratedObstacle generate_next(Micropixels speed, int score);

private:
    ObstacleKind generate_kind(bool allows_birds);

    DifficultyParameters parameters_;
    Random random_;
    ObstacleKind last_kind_ = ObstacleKind::bird;
    int streak_ = 0;
};

}  // namespace stampede::sim
