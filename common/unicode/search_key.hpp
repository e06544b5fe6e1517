#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stampede {

/// The form in which names are searched: case-folded, with Latin letters reduced to ASCII, and without
/// diacritics, punctuation or whitespace. "[ACE] Łukasz" gives "acelukasz".
std::string compute_search_key(std::string_view text);

/// Splits `text` at whitespace, punctuation and currency or mathematical signs, which it omits; between a
/// letter and a digit; before a capital that follows a small letter; and around each pictograph and each
/// character of a script that is written without spaces.
std::vector<std::string> split_words(std::string_view text);

}  // namespace stampede
