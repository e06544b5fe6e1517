#include "client/terminal/block_sprites.hpp"

#include <array>
#include <utility>

namespace stampede::terminal {
namespace {

using art::Bitmap;

// clang-format off
std::array<Bitmap, art::sprite_count> make_block_bitmaps() {
    const Bitmap stand{{
        "......#.####",
        "......######",
        "#....####...",
        "##########..",
        ".#######....",
        "...#..#....."}};
    const Bitmap duck{{
        "#..........#.##.",
        "################",
        "..#########.....",
        "...#..#........."}};
    const Bitmap small_cactus{{
        "..#..",
        "#.#.#",
        "#####",
        "..#..",
        "..#.."}};
    const Bitmap large_cactus{{
        "..##..",
        "..##.#",
        "#.##.#",
        "#.####",
        "####..",
        "..##..",
        "..##.."}};
    const Bitmap bird{{
        "............",
        "..##........",
        "########....",
        "....########",
        "............"}};
    Bitmap flag{{
        "###..##..",
        "#..##..##",
        "###..##..",
        "#..##..##"}};
    flag.rows.resize(13, "#........");
    return {
        stand,
        stand.with_patch(7, 0, {"#"}),
        stand.with_patch(2, 5, {"##....."}),
        stand.with_patch(2, 5, {"....##."}),
        stand.with_patch(2, 5, {"#....#."}),
        duck.with_patch(2, 3, {"##....."}),
        duck.with_patch(2, 3, {"....##."}),
        stand.with_patch(7, 0, {"#"}),
        small_cactus,
        small_cactus,
        large_cactus,
        large_cactus,
        bird.with_patch(5, 0, {"..#", ".##"}),
        bird.with_patch(6, 4, {"##"}),
        Bitmap{{
            ".....####.....",
            "..##########..",
            "##############"}},
        Bitmap{{
            ".###..",
            "##....",
            ".####."}},
        Bitmap{{"#"}},
        flag,
    };
}
// clang-format on

}  // namespace

const Bitmap& get_block_bitmap(art::Sprite sprite) {
    static const auto bitmaps = make_block_bitmaps();
    return bitmaps.at(std::to_underlying(sprite));
}

std::string_view get_hat_symbol(art::Appearance appearance) {
    constexpr auto symbols = std::to_array<std::string_view>(
        {"", "▄_", "▟▙", "ww", "/\\", "\\/", "><", "┴┴", "*\\", "||", "()", "mm"});
    static_assert(symbols.size() == art::hat_names.size());
    return symbols.at(appearance.hat);
}

}  // namespace stampede::terminal
