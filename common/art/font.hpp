// The built-in bitmap font: printable ASCII and a few symbols.
#pragma once

#include <map>
#include <string_view>

#include "common/art/bitmap.hpp"

namespace stampede::art {

inline constexpr int glyph_width = 5;
/// 7 rows above the baseline, and 2 for descenders.
inline constexpr int glyph_height = 9;
inline constexpr int cap_height = 7;
inline constexpr int glyph_advance = glyph_width + 1;

const std::map<char32_t, Bitmap>& get_glyphs();

/// Renders `text`, which must be printable ASCII, as one bitmap of `cap_height` rows. Descenders are clipped.
Bitmap rasterise_text(std::string_view text);

}  // namespace stampede::art
