#include "common/art/sprites.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace stampede::art {
namespace {

// clang-format off
Bitmap make_standing_dinosaur() {
    return {{
        "...........#.#........",
        "...........#######....",
        "..........##########..",
        "...........###ox#####.",
        "..........####ox#####.",
        "...........##########.",
        "..........######.#.#..",
        "...........#####......",
        "..........#########...",
        "#.......#.#####.......",
        "##....#.#####++.......",
        "###..#######+++###....",
        "############+++..#....",
        ".##########++++.......",
        ".##########++++.......",
        "..########++++........",
        "...######+++++........",
        "....#########.........",
        ".....########.........",
        ".....###..###.........",
        ".....##....##.........",
        "......#....#..........",
        "......#....#..........",
        "......###..###........"}};
}

Bitmap make_ducking_dinosaur() {
    return {{
        "...................#.#.......",
        "#.....#.#.#.#......#######...",
        "###..###########..##########.",
        "######################ox#####",
        ".#####################ox#####",
        "..###########################",
        "...#####################.#.#.",
        "....######+++++++#######.....",
        ".....#####++++++...########..",
        ".....########..#.............",
        ".....###..###..##............",
        ".....##....##................",
        "......#....#.................",
        "......###..###..............."}};
}

Bitmap make_small_cactus() {
    return {{
        "....#....",
        "...###...",
        "...###..#",
        "...###.##",
        "#..#+#.##",
        "##.#+#.##",
        "##.#+#.##",
        "##.#+####",
        "##.#+###.",
        "####+#...",
        ".###+#...",
        "...#+#...",
        "...#+#...",
        "...###...",
        "...###...",
        "..####...",
        ".#######."}};
}

Bitmap make_large_cactus() {
    return {{
        ".....##.....",
        "....####....",
        "....####....",
        "....#+##....",
        "....#+##....",
        "....#+##..#.",
        ".#..#+##.###",
        "###.#+##.###",
        "###.#+##.#+#",
        "#+#.#+##.#+#",
        "#+#.#+##.#+#",
        "#+#.#+##.###",
        "#+#.#+######",
        "###.#+#####.",
        "#####+####..",
        ".####+##....",
        "..###+##....",
        "....#+##....",
        "....#+##....",
        "....#+##....",
        "....####....",
        "....####....",
        "....####.#..",
        "..#.######..",
        ".##########."}};
}

/// The body only. The wings are patched in as `tint`, because they have no hitbox.
Bitmap make_bird() {
    return {{
        ".......................",
        ".......................",
        ".......................",
        "........##.............",
        "......###..............",
        ".....####..............",
        "....##o##..............",
        "..#######..............",
        "###########............",
        "......##########.......",
        "........#########....##",
        ".........#############.",
        "..........##########...",
        "...........#########.#.",
        ".......................",
        ".......................",
        ".......................",
        ".......................",
        ".......................",
        "......................."}};
}

Bitmap make_cloud() {
    return {{
        "..............######..................",
        "............##########................",
        "...........############...####........",
        ".....####.##############.######.......",
        "...#############################......",
        "..##################################..",
        "######################################",
        ".++++++######++++++++++#######+++++++.",
        "......++++++++........+++++++++......."}};
}

Bitmap make_moon() {
    return {{
        "....####....",
        "..####......",
        ".####.......",
        ".###........",
        "##+#........",
        "####........",
        "####........",
        "#####......#",
        ".##+##....#.",
        ".##########.",
        "..####+###..",
        "....####...."}};
}

Bitmap make_flag() {
    Bitmap pole{{
        "#############",
        "###oo##oo##o#",
        "###oo##oo##o#",
        "#oo##oo##oo##",
        "#oo##oo##oo##",
        "###oo##oo##o#",
        "###oo##oo##o#",
        "#############"}};
    pole.rows.resize(48, "#............");
    return pole;
}

Bitmap raise_back_leg(const Bitmap& body) {
    return body.with_patch(4, body.get_height() - 3, {".###...##.", ".......#..", ".......###"});
}

Bitmap raise_front_leg(const Bitmap& body) {
    return body.with_patch(4, body.get_height() - 3, {".##....####", "..#........", "..###......"});
}

std::array<Bitmap, sprite_count> make_sprite_bitmaps() {
    const auto mirror_bitmap = [](Bitmap bitmap) {
        for (std::string& row : bitmap.rows) std::ranges::reverse(row);
        return bitmap;
    };
    return {
        make_standing_dinosaur(),
        make_standing_dinosaur().with_patch(14, 3, {"##", "xx"}),
        raise_back_leg(make_standing_dinosaur()),
        raise_front_leg(make_standing_dinosaur()),
        make_standing_dinosaur().with_patch(3, 20, {"..##....###.", ".###......#.", ".#........##", "............"}),
        raise_back_leg(make_ducking_dinosaur()),
        raise_front_leg(make_ducking_dinosaur()),
        make_standing_dinosaur().with_patch(13, 2, {"x#x", "#x#", "x#x"}).with_patch(16, 6, {"####", "###.", ".++."}),
        make_small_cactus(),
        mirror_bitmap(make_small_cactus()),
        make_large_cactus(),
        mirror_bitmap(make_large_cactus()),
        make_bird().with_patch(11, 1, {"....+", "...++", "..+++", "..+++", ".++++", ".++++", "+++++", "+++++"}),
        make_bird().with_patch(11, 14, {"+++++", ".++++", "..+++", "...++", "....+"}),
        make_cloud(),
        make_moon(),
        Bitmap{{".+.", "+#+", ".+."}},
        make_flag(),
    };
}
// clang-format on

/// Returns `first` for an even `index`, and the next enumerator for an odd one.
Sprite select_variant(Sprite first, int index) {
    return static_cast<Sprite>(static_cast<int>(first) + (index & 1));
}

}  // namespace

const Bitmap& get_bitmap(Sprite sprite) {
    static const std::array<Bitmap, sprite_count> bitmaps = make_sprite_bitmaps();
    return bitmaps.at(std::to_underlying(sprite));
}

Sprite select_runner_sprite(const sim::Runner& runner) {
    if (runner.status == sim::Status::crashed || runner.stun_ticks_left > 0) return Sprite::dead;
    if (runner.body.is_airborne()) return Sprite::jump;
    if (!runner.is_running() || runner.tick == 0) return Sprite::stand;
    return runner.body.is_ducking() ? select_variant(Sprite::duck_a, runner.tick / 8)
                                    : select_variant(Sprite::run_a, runner.tick / 5);
}

std::vector<PlacedSprite> get_obstacle_sprites(const sim::Obstacle& obstacle, sim::Tick tick) {
    if (obstacle.kind == sim::ObstacleKind::bird) {
        const int wing_frame = tick / 10;
        return {
            {select_variant(Sprite::bird_up, wing_frame), obstacle.x, obstacle.height + (wing_frame & 1)}};
    }
    const Sprite first =
        obstacle.kind == sim::ObstacleKind::cactus_small ? Sprite::cactus_small_a : Sprite::cactus_large_a;
    std::vector<PlacedSprite> sprites;
    sprites.reserve(obstacle.group_size);
    for (int index = 0; std::cmp_less(index, obstacle.group_size); ++index) {
        sprites.push_back(
            {select_variant(first, index), obstacle.x + index * sim::get_unit_width(obstacle.kind), 0});
    }
    return sprites;
}

}  // namespace stampede::art
