#include "common/sim/obstacle_generator.hpp"

namespace stampede::sim {
namespace {

constexpr int max_streak = 2;
constexpr Micropixels large_group_speed = 7 * pixel;
constexpr Pixels cactus_base_gap = 72;
constexpr Pixels bird_base_gap = 90;

}  // namespace

ObstacleKind ObstacleGenerator::generate_kind(bool allows_birds) {
    ObstacleKind kind{};
    do {
        kind = static_cast<ObstacleKind>(random_.draw_between(0, allows_birds ? 2 : 1));
    } while (kind == last_kind_ && streak_ == max_streak);
    streak_ = kind == last_kind_ ? streak_ + 1 : 1;
    last_kind_ = kind;
    return kind;
}

ObstacleGenerator::GeneratedObstacle ObstacleGenerator::generate_next(Micropixels speed, int score) {
    Obstacle obstacle{.kind =
                          generate_kind(score >= parameters_.bird_score && speed >= parameters_.bird_speed)};
    const bool is_bird = obstacle.kind == ObstacleKind::bird;
    if (is_bird) {
        obstacle.height = static_cast<std::uint8_t>(random_.draw_between(0, 2) * middle_bird_height);
    } else if (obstacle.kind == ObstacleKind::cactus_small || speed >= large_group_speed) {
        obstacle.group_size = static_cast<std::uint8_t>(random_.draw_between(1, 3));
    }
    const Pixels min_gap = static_cast<Pixels>((obstacle.get_width() * speed + pixel / 2) / pixel) +
                           (is_bird ? bird_base_gap : cactus_base_gap);
    return {obstacle, random_.draw_between(min_gap, (min_gap * 3 + 1) / 2)};
}

}  // namespace stampede::sim
