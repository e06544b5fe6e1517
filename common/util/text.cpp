#include "common/util/text.hpp"

#include <algorithm>
#include <format>

#include <boost/locale/utf.hpp>

namespace stampede {
namespace {

constexpr char32_t replacement = U'\uFFFD';
/// More combining marks than this on one base character overlap the adjacent lines.
constexpr int max_stacked_marks = 3;

using Utf8 = boost::locale::utf::utf_traits<char>;

/// C0 and C1 controls, line and paragraph separators, and the characters with the property Bidi_Control.
bool is_control_character(char32_t code_point) {
    return code_point < 0x20 || (code_point >= 0x7f && code_point <= 0x9f) || code_point == 0x61c ||
           code_point == 0x200e || code_point == 0x200f || (code_point >= 0x2028 && code_point <= 0x202e) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

}  // namespace

std::u32string to_utf32(std::string_view text) {
    std::u32string code_points;
    while (!text.empty()) {
        const char* end = text.data();
        const auto code_point = Utf8::decode(end, text.data() + text.size());
        const bool is_valid = boost::locale::utf::is_valid_codepoint(code_point);
        code_points.push_back(is_valid ? static_cast<char32_t>(code_point) : replacement);
        // The decoder also consumes the byte that ends an invalid sequence, which may start a valid one.
        auto length = static_cast<std::size_t>(end - text.data());
        if (!is_valid && length > 1 && !Utf8::is_trail(text[length - 1])) --length;
        text.remove_prefix(length);
    }
    return code_points;
}

std::string to_utf8(std::u32string_view text) {
    std::string utf8;
    for (const char32_t code_point : text)
        Utf8::encode(boost::locale::utf::is_valid_codepoint(code_point) ? code_point : replacement,
                     std::back_inserter(utf8));
    return utf8;
}

std::string sanitise_text(std::string_view text) {
    std::u32string code_points = to_utf32(text);
    std::ranges::replace_if(code_points, is_control_character, replacement);
    return to_utf8(code_points);
}

bool is_sanitised(std::string_view text) {
    return sanitise_text(text) == text;
}

std::string redact_credentials(std::string_view text) {
    // Up to the last '@', since a password may hold any character.
    const std::size_t scheme_end = text.find("://");
    const std::size_t credentials_end = text.rfind('@');
    if (credentials_end == std::string_view::npos || scheme_end > credentials_end) return std::string(text);
    return std::format("{}://***{}", text.substr(0, scheme_end), text.substr(credentials_end));
}

Result<std::string> parse_player_name(std::string_view name) {
    name = trim_whitespace(name);
    if (!is_sanitised(name)) return make_error("A name must be UTF-8 text with no control characters.");

    std::u32string code_points;
    int mark_count = 0;
    for (const char32_t code_point : to_utf32(normalise_nfc(name))) {
        mark_count = is_combining_mark(code_point) ? mark_count + 1 : 0;
        if (mark_count > max_stacked_marks)
            return make_error("A name cannot stack that many accents on one letter.");
        if (!is_whitespace(code_point)) {
            code_points.push_back(code_point);
        } else if (!code_points.empty() && code_points.back() != U' ') {
            code_points.push_back(U' ');
        }
    }
    if (code_points.ends_with(U' ')) code_points.pop_back();
    if (std::ranges::none_of(code_points, is_visible_symbol))
        return make_error("A name needs a letter or a digit.");
    if (std::ssize(code_points) > max_name_length) {
        return make_error(std::format("A name has at most {} characters; that one has {}.", max_name_length,
                                      code_points.size()));
    }
    return to_utf8(code_points);
}

std::string append_name_number(std::string_view name, int number) {
    const std::string suffix = std::format(" {}", number);
    const std::string stem = to_utf8(to_utf32(name).substr(0, max_name_length - suffix.size()));
    return std::string(trim_whitespace(stem)) + suffix;
}

int get_display_width(std::string_view text) {
    int width = 0;
    for (const char32_t code_point : to_utf32(text)) width += get_cell_count(code_point);
    return width;
}

std::string truncate_to_width(std::string_view text, int width) {
    if (get_display_width(text) <= width) return std::string(text);
    std::u32string prefix;
    for (const char32_t code_point : to_utf32(text)) {
        width -= get_cell_count(code_point);
        if (width < 1) break;
        prefix.push_back(code_point);
    }
    return to_utf8(prefix) + "…";
}

std::vector<std::string> wrap_text(std::string_view text, int width) {
    std::vector<std::string> lines;
    std::u32string line;
    int line_width = 0;
    for (const char32_t code_point : to_utf32(text)) {
        line.push_back(code_point);
        line_width += get_display_width(to_utf8({&code_point, 1}));
        if (line_width <= width || line.size() == 1) continue;
        const std::size_t space = line.rfind(U' ');
        const std::size_t end = space == std::u32string::npos ? line.size() - 1 : space;
        lines.push_back(to_utf8(line.substr(0, end)));
        line.erase(0, space == std::u32string::npos ? end : end + 1);
        line_width = get_display_width(to_utf8(line));
    }
    if (!line.empty()) lines.push_back(to_utf8(line));
    return lines;
}

std::string_view trim_whitespace(std::string_view text) {
    constexpr std::string_view whitespace = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
    return text.substr(0, text.find_last_not_of(whitespace) + 1);
}

}  // namespace stampede
