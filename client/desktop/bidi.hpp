#pragma once

#include <string>
#include <string_view>

namespace stampede::desktop {

/// A `client::TextShaper` that applies the Unicode bidirectional algorithm and Arabic shaping, which SFML
/// lacks. If ICU fails, it returns `text` in logical order.
std::u32string to_visual_order(std::string_view text);

}  // namespace stampede::desktop
