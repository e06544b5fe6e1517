// Implements common/util/unicode.hpp with the browser's own Unicode tables.
#include <unordered_map>

#include "client/browser/host.hpp"
#include "common/util/unicode.hpp"

namespace stampede {
namespace {

namespace host = browser::host;

std::string convert_in_page(host::TextConversion conversion, std::string_view text) {
    return *host::take_string(host::convert_text(conversion, text.data(), text.size()));
}

/// Each frame measures all of its text, so the results are cached.
bool has_property(char32_t code_point, host::CharacterProperty property) {
    static std::unordered_map<char32_t, unsigned> cache;
    const auto [entry, is_new] = cache.try_emplace(code_point);
    if (is_new) entry->second = host::get_character_properties(code_point);
    return (entry->second & property) != 0;
}

}  // namespace

std::string normalise_nfc(std::string_view text) {
    return convert_in_page(host::TextConversion::nfc, text);
}

std::string fold_case(std::string_view text) {
    return convert_in_page(host::TextConversion::fold_case, text);
}

std::string to_upper_case(std::string_view text) {
    return convert_in_page(host::TextConversion::upper_case, text);
}

int get_cell_count(char32_t code_point) {
    if (code_point < 0x80) return 1;
    if (has_property(code_point, host::zero_width)) return 0;
    return has_property(code_point, host::wide) ? 2 : 1;
}

bool is_combining_mark(char32_t code_point) {
    return has_property(code_point, host::combining_mark);
}

bool is_whitespace(char32_t code_point) {
    return has_property(code_point, host::whitespace);
}

bool is_visible_symbol(char32_t code_point) {
    return has_property(code_point, host::visible_symbol);
}

}  // namespace stampede
