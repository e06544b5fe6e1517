#pragma once

#include <string_view>

#include "common/art/appearance.hpp"
#include "common/art/sprites.hpp"

namespace stampede::terminal {

/// The terminal version of `sprite`. Each texel is one quadrant of a cell: 3.75 by 7.5 world pixels.
const art::Bitmap& get_block_bitmap(art::Sprite sprite);

/// The 2 cells that stand for `appearance`'s hat; empty if it has none.
std::string_view get_hat_symbol(art::Appearance appearance);

}  // namespace stampede::terminal
