// The parsers of URL syntax. Native programs get them from Boost.URL, and the browser game from the browser.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stampede {

struct UrlParts {
    /// In lower case.
    std::string scheme;
    /// Percent-decoded; an IPv6 address without its brackets.
    std::string host;
    std::optional<std::string> port;
    /// Percent-decoded.
    std::vector<std::string> path_segments;
};

/// Returns nothing unless `text` is an absolute URL.
std::optional<UrlParts> split_url(std::string_view text);

/// The 4 bytes of an IPv4 address or the 16 of an IPv6 one; empty if `text` is neither.
std::vector<unsigned char> parse_ip_bytes(std::string_view text);

}  // namespace stampede
