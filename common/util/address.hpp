#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/util/result.hpp"

namespace stampede {

inline constexpr std::uint16_t default_port = 7465;
inline constexpr std::uint16_t https_port = 443;

/// A server's address, with an optional lobby code or run id.
struct Address {
    /// In lower case; an IPv6 address without its brackets.
    std::string host;
    std::optional<std::uint16_t> port;
    /// A lobby's code, in upper case, or empty.
    std::string code;
    /// The run id from a link to a run's page, or empty.
    std::string run_id;

    /// HOST:PORT, with the default port if none was given.
    [[nodiscard]] std::string format_authority() const;
    /// Formats as HOST[:PORT][/CODE], which `parse_address` accepts.
    [[nodiscard]] std::string to_string() const;

    bool operator==(const Address&) const = default;
};

/// Parses HOST[:PORT][/CODE], or the URL of any page of a server. Surrounding whitespace is ignored.
Result<Address> parse_address(std::string_view text);

/// Removes spaces and hyphens and converts to upper case. Fails unless 3 to 12 ASCII letters or digits
/// remain.
Result<std::string> parse_lobby_code(std::string_view text);

}  // namespace stampede
