#include "common/art/hats.hpp"

#include <array>

#include "common/art/appearance.hpp"

namespace stampede::art {
namespace {

// clang-format off
std::array<Hat, hat_names.size()> make_hats() {
    return {{
        {},
        {{{"...#####......",
           "..####oo#.....",
           "..####oo#.....",
           "..#######ooooo"}}, 0xd92b3a, 0xffffff},
        {{{"..######..",
           "..#+####..",
           "..#+####..",
           "..######..",
           "..oooooo..",
           "##########"}}, 0x3d3857, 0xf2495c},
        {{{"#..##..#",
           "#..##..#",
           "########",
           "#o#oo#o#",
           "########"}}, 0xffc928, 0xe8354a},
        {{{"..oo..",
           "..oo..",
           "..##..",
           ".##o#.",
           ".#o##.",
           "#o###o",
           "o###o#"}}, 0xf043a8, 0xfff06a},
        {{{"o..........o",
           "o...####...o",
           "oo.##+###.oo",
           ".oo######oo.",
           "..########.."}}, 0x8793ab, 0xfff6dc},
        {{{"##....##",
           "#+#..#+#",
           "###oo###",
           "###oo###",
           "##....##"}}, 0xff4f8b, 0xffe0ec},
        {{{"....##..##....",
           "....######....",
           "#...oooooo...#",
           "##############",
           ".############."}}, 0xb9772f, 0x5a3220},
        {{{"..###.......",
           "....###.....",
           "....#o##....",
           "....####....",
           "...####o#...",
           "...#o####...",
           "############"}}, 0x5340d6, 0xffe45e},
        {{{"o..o..o.",
           "#o.#o.#o",
           "##.##.##",
           ".#######",
           ".#######"}}, 0x27d65a, 0xe4ff7a},
        {{{".oooooo.",
           "#......#",
           ".######.",
           "........",
           "........",
           "........"}}, 0xffd83d, 0xfff8c4},
        {{{".##.##.##.",
           "##########",
           "##########",
           ".#+#++#+#.",
           "..######..",
           "..oooooo.."}}, 0xffffff, 0xb9c2dc},
    }};
}
// clang-format on

}  // namespace

const Hat& get_hat(std::size_t index) {
    static const auto hats = make_hats();
    return hats.at(index);
}

}  // namespace stampede::art
