#include "common/art/scenery.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "common/sim/random.hpp"

namespace stampede::art {
namespace {

constexpr int ridge_width = 254;
constexpr int ridge_height = 52;
constexpr int treeline_width = 168;
constexpr int treeline_height = 26;
constexpr double cross_fade_length = 700;

/// `get_texel(column, height)` gives each texel, with `height` 0 in the bottom row.
template <typename GetTexel>
Bitmap generate_bitmap(int width, int height, GetTexel get_texel) {
    Bitmap bitmap;
    for (int row = height - 1; row >= 0; --row) {
        std::string& texels = bitmap.rows.emplace_back();
        for (int column = 0; column < width; ++column) texels += get_texel(column, row);
    }
    return bitmap;
}

/// A deterministic value in [0, `bound`).
int get_noise(int position, int bound) {
    return static_cast<int>(sim::mix_hash(7, static_cast<std::uint64_t>(position)) %
                            static_cast<unsigned>(bound));
}

/// A trapezium, in texels.
struct Mountain {
    int centre = 0;
    int height = 0;
    /// Half the width of the flat top.
    int plateau = 0;
    /// Rise over run.
    double slope = 1;
    /// The depth of the snow, rim or lava at the top.
    int cap_depth = 0;
};

/// Earlier mountains are in front. The right face of each is lit.
Bitmap make_ridge(std::initializer_list<Mountain> mountains) {
    return generate_bitmap(ridge_width, ridge_height, [mountains](int column, int height) {
        for (const Mountain& mountain : mountains) {
            const int offset =
                (column - mountain.centre + 3 * ridge_width / 2) % ridge_width - ridge_width / 2;
            const int depth = mountain.height - height;
            const int run = std::abs(offset) - mountain.plateau;
            // A steep face ends in a slope of scree.
            const double scree = mountain.slope > 2 ? std::max(depth - mountain.height / 2, 0) : 0;
            if (depth <= 0 ||
                run > depth / mountain.slope + scree + get_noise(height / 2 + mountain.centre, 2))
                continue;
            const int zigzag = mountain.cap_depth > 2 ? std::abs(column % 6 - 3) : 0;
            if (depth <= mountain.cap_depth + zigzag) return Bitmap::background;
            const int crest =
                mountain.plateau / 2 + depth / 4 + get_noise(height / 3 + mountain.height, 4) - 2;
            return offset > crest ? Bitmap::tint : Bitmap::foreground;
        }
        return height < 4 ? Bitmap::foreground : Bitmap::transparent;
    });
}

/// Low hills, with a copy of `tree` at each of `columns`.
Bitmap make_treeline(const Bitmap& tree, std::initializer_list<int> columns) {
    const auto get_hill_height = [](int column) {
        const double angle = 2 * std::numbers::pi * column / treeline_width;
        return static_cast<int>(6 + 2.5 * std::sin(angle) + 1.5 * std::sin(3 * angle + 1));
    };
    return generate_bitmap(treeline_width, treeline_height, [&](int column, int height) {
        const bool is_tree = std::ranges::any_of(columns, [&](int left) {
            const int top =
                get_hill_height(left + tree.get_width() / 2) + tree.get_height() - 3 - get_noise(left, 4);
            return tree.at(column - left, top - height) != Bitmap::transparent;
        });
        return is_tree || height < get_hill_height(column) ? Bitmap::foreground : Bitmap::transparent;
    });
}

// clang-format off
std::array<Scenery, biome_count> make_sceneries() {
    const Bitmap oak{{
        "....#####....",
        "..########...",
        ".###########.",
        ".############",
        "#############",
        "#############",
        ".###########.",
        "...##.#.##...",
        ".....###.....",
        ".....##......",
        ".....##......",
        ".....##......"}};
    const Bitmap arch{{
        "....############....",
        "..################..",
        "..#################.",
        ".######......######.",
        ".#####........#####.",
        ".####..........####.",
        ".####..........####.",
        "#####..........#####",
        "#####..........#####",
        "#####..........#####",
        "######........######",
        "######........######"}};
    const Bitmap palm{{
        "...###...###...",
        ".######.######.",
        "##...#####...##",
        "...#########...",
        "..###..#..###..",
        ".##....#....##.",
        ".#.....#.....#.",
        ".......#.......",
        "......##.......",
        "......#........",
        "......#........",
        "......#........",
        ".....##........",
        ".....##........",
        ".....##........",
        ".....##........"}};
    const Bitmap pine{{
        "....#....",
        "....#....",
        "...###...",
        "..#####..",
        "...###...",
        "..#####..",
        ".#######.",
        "..#####..",
        ".#######.",
        "#########",
        "..#####..",
        ".#######.",
        "#########",
        "....#...."}};
    const Bitmap ribs{{
        ".........##..........",
        ".....##.##...##......",
        "....##..#...##.......",
        ".##.#...#...#...##...",
        "##..#..##...#..##....",
        "#..##..##..##..#..###",
        "#..##..##..##..#.####",
        "##.##..##..##.##.####",
        "#####################",
        "#####################"}};
    return {{
        {0x2a7fd4, 0xbdeef2, 0xfff7cf, 0x6f9fd0, 0xd8f0f4, 0x3f9478, 0x8cc765, 0xf3d9a0,
         make_ridge({{40, 30, 2, 0.6}, {150, 24, 3, 0.5}, {88, 44, 1, 0.8, 6}, {205, 37, 1, 0.7, 3}}),
         make_treeline(oak, {8, 19, 58, 96, 106, 118, 148})},
        {0x2b8fb8, 0xffe2ac, 0xfffbe6, 0xcf7458, 0xffc088, 0xa24a44, 0xe39a5c, 0xfbe0ae,
         make_ridge({{45, 34, 20, 5, 1}, {112, 44, 4, 7, 1}, {128, 30, 2, 7, 1}, {196, 26, 24, 4, 1},
                     {178, 41, 10, 6, 1}}),
         make_treeline(arch, {24, 118})},
        {0x4a3596, 0xffa96b, 0xffe9a0, 0xa8548c, 0xffa88a, 0x5f3570, 0xc47678, 0xf6cda2,
         make_ridge({{30, 14, 4, 0.25}, {190, 16, 4, 0.25}, {96, 40, 0, 0.95}, {136, 28, 0, 0.95},
                     {226, 25, 0, 0.95}}),
         make_treeline(palm, {10, 24, 74, 120, 131, 144})},
        {0x2f50ad, 0xc9e4ff, 0xffffff, 0x7488cc, 0xffffff, 0x35628f, 0xb5d5ee, 0xf2f7ff,
         make_ridge({{58, 36, 0, 1.1, 9}, {168, 30, 0, 1, 7}, {20, 44, 0, 1.2, 12}, {112, 51, 0, 1.15, 15},
                     {208, 46, 0, 1.1, 13}}),
         make_treeline(pine, {4, 11, 20, 44, 51, 80, 88, 95, 104, 132, 140, 156})},
        {0x24163f, 0xe85f3a, 0xffc35c, 0x4d2647, 0xff7a2e, 0x2d1a36, 0x6d4a63, 0xd1aa98,
         make_ridge({{20, 20, 1, 0.7}, {140, 22, 1, 0.6}, {78, 48, 6, 0.9, 5}, {200, 34, 4, 0.8, 3}}),
         make_treeline(ribs, {30, 112})},
    }};
}
// clang-format on

}  // namespace

const Scenery& get_scenery(Biome biome) {
    static const auto sceneries = make_sceneries();
    return sceneries.at(std::to_underlying(biome));
}

BiomeBlend find_biomes_at(double x) {
    const auto index = static_cast<std::size_t>(std::max(x, 0.0) / biome_length);
    const double distance_to_next = static_cast<double>(index + 1) * biome_length - x;
    return {static_cast<Biome>(index % biome_count), static_cast<Biome>((index + 1) % biome_count),
            std::max(1 - distance_to_next / cross_fade_length, 0.0)};
}

Bitmap make_disc(int diameter) {
    return generate_bitmap(diameter, diameter, [diameter](int column, int height) {
        const bool is_inside = std::hypot(2 * column + 1 - diameter, 2 * height + 1 - diameter) <= diameter;
        return is_inside ? Bitmap::foreground : Bitmap::transparent;
    });
}

}  // namespace stampede::art
