// Obstacles and collision detection.
#pragma once

#include <cstdint>
#include <span>

#include "common/sim/rules.hpp"

namespace stampede::sim {

enum class ObstacleKind : std::uint8_t { cactus_small, cactus_large, bird };

/// A hitbox, relative to the sprite's bottom-left corner, with y upwards.
struct Box {
    Pixels x = 0;
    Pixels y = 0;
    Pixels width = 0;
    Pixels height = 0;
};

inline constexpr Pixels runner_width = 44;
inline constexpr Pixels runner_height = 47;
/// A low bird requires a jump, a middle one a duck, and a high one no action.
inline constexpr Pixels low_bird_height = 0;
inline constexpr Pixels middle_bird_height = 25;
inline constexpr Pixels high_bird_height = 50;

constexpr Pixels get_unit_width(ObstacleKind kind) {
    if (kind == ObstacleKind::bird) return 46;
    return kind == ObstacleKind::cactus_small ? 17 : 25;
}

constexpr Pixels get_sprite_height(ObstacleKind kind) {
    if (kind == ObstacleKind::bird) return 40;
    return kind == ObstacleKind::cactus_small ? 35 : 50;
}

struct Obstacle {
    /// The world x coordinate of the left edge.
    Pixels x = 0;
    ObstacleKind kind = ObstacleKind::cactus_small;
    /// 1 to 3 for a cactus; 1 for a bird.
    std::uint8_t group_size = 1;
    /// The height of the bottom edge above the ground, in pixels.
    std::uint8_t height = 0;

    [[nodiscard]] constexpr Pixels get_width() const { return get_unit_width(kind) * group_size; }
    [[nodiscard]] constexpr Pixels get_right_edge() const { return x + get_width(); }
    [[nodiscard]] constexpr bool needs_jump() const { return height == 0; }

    bool operator==(const Obstacle&) const = default;
};

std::span<const Box> get_runner_boxes(bool ducking);
std::span<const Box> get_obstacle_boxes(const Obstacle& obstacle);

/// Whether a runner with its bottom-left corner at (`x`, `height`) hits the obstacle.
bool has_collision(Pixels x, Pixels height, bool ducking, const Obstacle& obstacle);

/// The minimum runner height at which no collision with `obstacle` is possible.
Pixels get_clearing_height(const Obstacle& obstacle);

}  // namespace stampede::sim
