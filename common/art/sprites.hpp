// The sprites, and their selection from simulation state. The window and the web pages share them.
#pragma once

#include <cstdint>
#include <vector>

#include "common/art/bitmap.hpp"
#include "common/sim/runner.hpp"

namespace stampede::art {

/// The side of one texel, in world pixels.
inline constexpr int texel_size = 2;

enum class Sprite : std::uint8_t {
    stand,
    blink,
    run_a,
    run_b,
    jump,
    duck_a,
    duck_b,
    dead,
    cactus_small_a,
    cactus_small_b,
    cactus_large_a,
    cactus_large_b,
    bird_up,
    bird_down,
    cloud,
    moon,
    star,
    flag,
};
inline constexpr int sprite_count = static_cast<int>(Sprite::flag) + 1;

const Bitmap& get_bitmap(Sprite sprite);

/// A sprite and the world position of its bottom-left corner.
struct PlacedSprite {
    Sprite sprite = Sprite::stand;
    sim::Pixels x = 0;
    sim::Pixels y = 0;
};

Sprite select_runner_sprite(const sim::Runner& runner);

/// One sprite for each cactus of a group, or one for a bird. `tick` selects the bird's animation frame.
std::vector<PlacedSprite> get_obstacle_sprites(const sim::Obstacle& obstacle, sim::Tick tick);

}  // namespace stampede::art
