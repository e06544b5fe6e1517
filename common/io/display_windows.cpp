#include "common/io/display.hpp"
#include "common/io/platform.hpp"

namespace stampede::platform {

bool has_display() {
    return true;
}

std::filesystem::path find_font_for(char32_t character) {
    constexpr char32_t first_east_asian = 0x2e80;
    return std::filesystem::path(get_environment_variable("WINDIR").value_or("C:/Windows")) / "Fonts" /
           (character >= first_east_asian ? "msgothic.ttc" : "cour.ttf");
}

}  // namespace stampede::platform
