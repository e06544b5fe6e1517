// Sprites must match their hitboxes.
#include <algorithm>
#include <optional>
#include <set>

#include <gtest/gtest.h>

#include "common/art/appearance.hpp"
#include "common/art/font.hpp"
#include "common/art/hats.hpp"
#include "common/art/scenery.hpp"
#include "common/art/sprites.hpp"

namespace stampede::art {
namespace {

using Points = std::set<std::pair<int, int>>;

/// The world pixels that `sprites` cover. A bird's wings are tint texels, and have no hitbox.
Points rasterise_sprites(const std::vector<PlacedSprite>& sprites, bool with_tint) {
    Points points;
    for (const PlacedSprite& placed : sprites) {
        const Bitmap& bitmap = get_bitmap(placed.sprite);
        for (int y = 0; y < bitmap.get_height() * texel_size; ++y) {
            for (int x = 0; x < bitmap.get_width() * texel_size; ++x) {
                const char texel = bitmap.at(x / texel_size, bitmap.get_height() - 1 - y / texel_size);
                if (texel != Bitmap::transparent && (with_tint || texel != Bitmap::tint))
                    points.emplace(placed.x + x, placed.y + y);
            }
        }
    }
    return points;
}

Points rasterise_boxes(std::span<const sim::Box> boxes) {
    Points points;
    for (const sim::Box& box : boxes) {
        for (int x = 0; x < box.width; ++x) {
            for (int y = 0; y < box.height; ++y) points.emplace(box.x + x, box.y + y);
        }
    }
    return points;
}

/// The directed Hausdorff distance from `from` to `to`, in the Chebyshev metric.
int compute_hausdorff_distance(const Points& from, const Points& to) {
    int max_distance = 0;
    for (const auto& [x, y] : from) {
        int min_distance = 1000;
        for (const auto& [other_x, other_y] : to)
            min_distance = std::min(min_distance, std::max(std::abs(x - other_x), std::abs(y - other_y)));
        max_distance = std::max(max_distance, min_distance);
    }
    return max_distance;
}

void expect_match(const Points& sprite_pixels, const Points& boxes, int hitbox_tolerance) {
    EXPECT_LE(compute_hausdorff_distance(boxes, sprite_pixels), hitbox_tolerance)
        << "the hitbox extends too far beyond the sprite";
    EXPECT_LE(compute_hausdorff_distance(sprite_pixels, boxes), 6)
        << "the sprite extends too far beyond the hitbox";
}

TEST(Sprites, EachPoseMatchesTheRunnerHitboxes) {
    for (const Sprite pose :
         {Sprite::stand, Sprite::run_a, Sprite::run_b, Sprite::jump, Sprite::duck_a, Sprite::duck_b}) {
        SCOPED_TRACE(static_cast<int>(pose));
        const bool ducking = pose == Sprite::duck_a || pose == Sprite::duck_b;
        // The original game's ducking hitbox includes the empty space under the head.
        expect_match(rasterise_sprites({{pose}}, true), rasterise_boxes(sim::get_runner_boxes(ducking)),
                     ducking ? 9 : 4);
    }
}

TEST(Sprites, EachObstacleMatchesItsHitboxes) {
    for (const auto kind : {sim::ObstacleKind::cactus_small, sim::ObstacleKind::cactus_large}) {
        for (std::uint8_t group = 1; group <= 3; ++group) {
            SCOPED_TRACE(testing::Message() << "kind " << static_cast<int>(kind) << ", group " << int{group});
            const sim::Obstacle cactus{0, kind, group};
            // The original game's hitbox for a group includes the gaps between its cacti.
            expect_match(rasterise_sprites(get_obstacle_sprites(cactus, 0), true),
                         rasterise_boxes(sim::get_obstacle_boxes(cactus)), group == 1 ? 7 : 10);
        }
    }
    const sim::Obstacle bird{0, sim::ObstacleKind::bird};
    for (const sim::Tick tick : {0, 10})
        expect_match(rasterise_sprites(get_obstacle_sprites(bird, tick), false),
                     rasterise_boxes(sim::get_obstacle_boxes(bird)), 3);
}

TEST(Sprites, EveryBitmapIsRectangular) {
    for (int index = 0; index < sprite_count; ++index) {
        const Bitmap& bitmap = get_bitmap(static_cast<Sprite>(index));
        for (const std::string& row : bitmap.rows)
            EXPECT_EQ(row.size(), bitmap.get_width()) << "sprite " << index;
    }
}

TEST(Hats, EachIsRectangularAndDistinct) {
    std::set<std::vector<std::string>> shapes;
    for (std::size_t index = 0; index < hat_names.size(); ++index) {
        const Bitmap& bitmap = get_hat(index).bitmap;
        for (const std::string& row : bitmap.rows)
            EXPECT_EQ(row.size(), bitmap.get_width()) << hat_names.at(index);
        shapes.insert(bitmap.rows);
    }
    EXPECT_EQ(shapes.size(), hat_names.size());
}

TEST(Appearance, NoColourRepeatsAmong36RunnersAndNoColourAndHatAmong64) {
    std::vector<std::optional<Appearance>> choices(64);
    choices[20] = Appearance{2, 3};
    std::set<std::pair<std::uint32_t, int>> pairs;
    for (const Appearance appearance : assign_appearances(choices))
        pairs.emplace(get_body_rgb(appearance), appearance.hat);
    EXPECT_EQ(pairs.size(), 64);

    choices.resize(36);
    std::set<std::uint32_t> colours;
    for (const Appearance appearance : assign_appearances(choices)) colours.insert(get_body_rgb(appearance));
    EXPECT_EQ(colours.size(), 36);
}

TEST(Appearance, AChoiceIsKeptAndARepeatedColourGetsAnotherShade) {
    const std::vector<std::optional<Appearance>> choices{std::nullopt, Appearance{0, 4}, Appearance{0, 4}};
    const std::vector<Appearance> appearances = assign_appearances(choices);
    EXPECT_NE(appearances[0].colour, 0);
    EXPECT_EQ(appearances[1], (Appearance{0, 4, 0}));
    EXPECT_EQ(appearances[2], (Appearance{0, 4, 1}));
}

TEST(Scenery, BiomesCrossFadeInOrderAndRepeat) {
    EXPECT_EQ(find_biomes_at(-5).current, Biome::meadow);
    EXPECT_EQ(find_biomes_at(biome_length / 2).fraction, 0);
    EXPECT_NEAR(find_biomes_at(biome_length - 1).fraction, 1, 0.01);
    EXPECT_EQ(find_biomes_at(biome_length - 1).next, find_biomes_at(biome_length).current);
    EXPECT_EQ(find_biomes_at(biome_count * biome_length).current, Biome::meadow);
}

TEST(Font, HasADistinctGlyphForEachPrintableAsciiCharacter) {
    std::set<std::vector<std::string>> shapes;
    for (char32_t code_point = U' '; code_point <= U'~'; ++code_point)
        shapes.insert(get_glyphs().at(code_point).rows);
    EXPECT_EQ(shapes.size(), 95);
}

}  // namespace
}  // namespace stampede::art
