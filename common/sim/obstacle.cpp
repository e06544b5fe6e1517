#include "common/sim/obstacle.hpp"

#include <algorithm>
#include <array>

namespace stampede::sim {
namespace {

// Measured from the original game; see docs/rules.md.
constexpr std::array<Box, 6> upright_boxes{
    {{23, 30, 17, 16}, {2, 19, 30, 9}, {11, 3, 14, 8}, {2, 17, 29, 5}, {6, 12, 21, 4}, {10, 8, 15, 4}}};
constexpr std::array<Box, 1> ducking_boxes{{{2, 3, 55, 25}}};
constexpr std::array<Box, 5> bird_boxes{
    {{16, 19, 16, 5}, {19, 12, 24, 6}, {3, 22, 4, 3}, {7, 22, 4, 7}, {11, 22, 6, 9}}};

using CactusGroups = std::array<std::array<Box, 3>, 3>;
constexpr CactusGroups small_cacti{{
    {{{1, 0, 5, 27}, {5, 0, 6, 34}, {11, 16, 7, 14}}},
    {{{1, 0, 5, 27}, {5, 0, 22, 34}, {28, 16, 7, 14}}},
    {{{1, 0, 5, 27}, {5, 0, 39, 34}, {45, 16, 7, 14}}},
}};
constexpr CactusGroups large_cacti{{
    {{{1, -1, 7, 38}, {9, 0, 7, 49}, {14, 1, 10, 38}}},
    {{{1, -1, 7, 38}, {9, 0, 33, 49}, {41, 1, 10, 38}}},
    {{{1, -1, 7, 38}, {9, 0, 58, 49}, {66, 1, 10, 38}}},
}};

/// The gap between the bottom of the runner's sprite and its lowest box.
constexpr Pixels foot_clearance = 3;

/// Whether `b`, translated by (`dx`, `dy`), overlaps `a`. A shared edge is not an overlap.
constexpr bool boxes_overlap(const Box& a, const Box& b, Pixels dx, Pixels dy) {
    return a.x < b.x + dx + b.width && b.x + dx < a.x + a.width && a.y < b.y + dy + b.height &&
           b.y + dy < a.y + a.height;
}

constexpr Box make_outer_box(Pixels width, Pixels height) {
    return {1, 1, width - 2, height - 2};
}

}  // namespace

std::span<const Box> get_runner_boxes(bool ducking) {
    if (ducking) return ducking_boxes;
    return upright_boxes;
}

std::span<const Box> get_obstacle_boxes(const Obstacle& obstacle) {
    if (obstacle.kind == ObstacleKind::bird) return bird_boxes;
    const CactusGroups& groups = obstacle.kind == ObstacleKind::cactus_small ? small_cacti : large_cacti;
    return groups.at(obstacle.group_size - 1U);
}

bool has_collision(Pixels x, Pixels height, bool ducking, const Obstacle& obstacle) {
    const Pixels dx = obstacle.x - x;
    const Pixels dy = obstacle.height - height;
    const Box outer = make_outer_box(obstacle.get_width(), get_sprite_height(obstacle.kind));
    if (!boxes_overlap(make_outer_box(runner_width, runner_height), outer, dx, dy)) return false;
    for (const Box& runner_box : get_runner_boxes(ducking)) {
        for (const Box& obstacle_box : get_obstacle_boxes(obstacle)) {
            if (boxes_overlap(runner_box, obstacle_box, dx, dy)) return true;
        }
    }
    return false;
}

Pixels get_clearing_height(const Obstacle& obstacle) {
    Pixels top = 0;
    for (const Box& box : get_obstacle_boxes(obstacle)) top = std::max(top, box.y + box.height);
    return obstacle.height + top - foot_clearance;
}

}  // namespace stampede::sim
