#pragma once

#include <algorithm>
#include <filesystem>
#include <format>
#include <ranges>
#include <string>

#include <toml++/toml.h>

#include "common/io/files.hpp"
#include "common/util/text.hpp"

namespace stampede {

inline std::string format_source_location(const toml::source_region& source) {
    return std::format("{}, line {}", source.path ? *source.path : "", source.begin.line);
}

/// "FILE, line N"
inline std::string format_source_location(const toml::node& node) {
    return format_source_location(node.source());
}

/// Whether the line `line_number` of `text`, counted from 1, sets a password or a URL.
inline bool may_hold_secret(std::string_view text, std::size_t line_number) {
    return std::ranges::any_of(
        text | std::views::split('\n') | std::views::drop(line_number - 1) | std::views::take(1),
        [](auto line_range) {
            const std::string line = fold_case(std::string_view(line_range));
            return line.contains("pass") || line.contains("token") || line.contains("://");
        });
}

/// An error names the file and the line.
inline Result<toml::table> read_toml(const std::filesystem::path& file) {
    constexpr std::size_t max_file_size = 1024 * 1024;
    return read_file(file, max_file_size).and_then([&](const Bytes& text) -> Result<toml::table> {
        try {
            return toml::parse(text, file.string());
        } catch (const toml::parse_error& error) {
            // The parser's description quotes the characters at the error.
            return make_error(std::format("{}: {}", format_source_location(error.source()),
                                          may_hold_secret(text, error.source().begin.line)
                                              ? "write the value once, in 'single quotes'"
                                              : error.description()));
        }
    });
}

}  // namespace stampede
