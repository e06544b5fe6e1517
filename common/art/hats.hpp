#pragma once

#include <cstddef>
#include <cstdint>

#include "common/art/bitmap.hpp"

namespace stampede::art {

struct Hat {
    /// It is centred on the head, and its last row covers the head's top row. Empty for no hat.
    Bitmap bitmap;
    /// The colours of the `foreground` and `background` texels, as 0xRRGGBB.
    std::uint32_t main_rgb = 0;
    std::uint32_t trim_rgb = 0;
};

/// `index` is an index into `hat_names`.
const Hat& get_hat(std::size_t index);

}  // namespace stampede::art
