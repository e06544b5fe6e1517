// A test double for common/util/unicode.hpp that handles ASCII only, and treats any other code point as a
// letter.
#include <algorithm>
#include <cctype>

#include "common/util/unicode.hpp"

namespace stampede {

std::string normalise_nfc(std::string_view text) {
    return std::string(text);
}

std::string fold_case(std::string_view text) {
    std::string folded(text);
    std::ranges::transform(text, folded.begin(),
                           [](unsigned char byte) { return static_cast<char>(std::tolower(byte)); });
    return folded;
}

std::string to_upper_case(std::string_view text) {
    std::string upper(text);
    std::ranges::transform(text, upper.begin(),
                           [](unsigned char byte) { return static_cast<char>(std::toupper(byte)); });
    return upper;
}

int get_cell_count(char32_t /*code_point*/) {
    return 1;
}

bool is_combining_mark(char32_t /*code_point*/) {
    return false;
}

bool is_whitespace(char32_t code_point) {
    return std::u32string_view(U" \t\n\r").contains(code_point);
}

bool is_visible_symbol(char32_t code_point) {
    return code_point > 127 || std::isalnum(static_cast<int>(code_point)) != 0;
}

}  // namespace stampede
