// The platform calls that only a window needs.
#pragma once

#include <filesystem>

namespace stampede::platform {

/// Whether a display connection is available. SFML aborts if it opens a window without one.
bool has_display();

/// The path of a system font that contains `character`; empty if there is none.
std::filesystem::path find_font_for(char32_t character);

}  // namespace stampede::platform
