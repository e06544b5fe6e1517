// The functions that need Unicode's tables. They are declared here and defined by whatever the program links:
// common/unicode uses ICU, and a platform without ICU supplies its own.
#pragma once

#include <string>
#include <string_view>

namespace stampede {

std::string normalise_nfc(std::string_view text);
/// NFKC with case folding, for comparing and searching.
std::string fold_case(std::string_view text);
std::string to_upper_case(std::string_view text);

/// In a terminal: 2 for a wide character, and 0 for a combining or formatting one.
int get_cell_count(char32_t code_point);
/// A nonspacing or enclosing mark.
bool is_combining_mark(char32_t code_point);
bool is_whitespace(char32_t code_point);
/// A letter, number or pictograph that draws something.
bool is_visible_symbol(char32_t code_point);

}  // namespace stampede
