// Validation, measurement and conversion of UTF-8 text.
#pragma once

#include <charconv>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "common/util/result.hpp"
#include "common/util/unicode.hpp"

namespace stampede {

inline constexpr int max_name_length = 20;
inline constexpr int max_chat_length = 120;

/// Whether `text` is valid UTF-8 with no control, line separator or bidirectional control characters.
bool is_sanitised(std::string_view text);
/// Replaces everything that `is_sanitised` rejects with U+FFFD.
std::string sanitise_text(std::string_view text);

/// Replaces the user name and password of a URL in `text` with "***".
std::string redact_credentials(std::string_view text);

/// Normalises `name` to NFC, and trims and collapses its whitespace. The error is a message for the player.
Result<std::string> parse_player_name(std::string_view name);
/// Appends a space and `number`, truncating `name` so that the result fits `max_name_length`.
std::string append_name_number(std::string_view name, int number);

std::string_view trim_whitespace(std::string_view text);

/// The width in terminal cells: 2 for a wide character, and 0 for a combining one.
int get_display_width(std::string_view text);
/// If `text` is wider than `width` cells, truncates it and appends an ellipsis.
std::string truncate_to_width(std::string_view text, int width);
/// Splits `text` into lines of at most `width` cells, breaking at spaces where possible.
std::vector<std::string> wrap_text(std::string_view text, int width);

/// Both conversions replace invalid input with U+FFFD.
std::u32string to_utf32(std::string_view text);
std::string to_utf8(std::u32string_view text);

/// Concatenates `parts`, with `separator` between each pair.
template <std::ranges::input_range Parts>
std::string join_text(const Parts& parts, std::string_view separator) {
    return parts | std::views::transform([](const auto& part) { return std::string_view(part); }) |
           std::views::join_with(separator) | std::ranges::to<std::string>();
}

/// Parses a decimal number, ignoring surrounding whitespace. Returns nullopt for other characters or
/// overflow.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
    text = trim_whitespace(text);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

}  // namespace stampede
