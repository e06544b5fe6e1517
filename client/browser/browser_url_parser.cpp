// Implements common/util/url_parser.hpp with the browser's URL class.
#include <ranges>

#include <arpa/inet.h>

#include "client/browser/host.hpp"
#include "common/util/url_parser.hpp"

namespace stampede {

std::optional<UrlParts> split_url(std::string_view text) {
    const auto lines = browser::host::take_string(browser::host::split_url(text.data(), text.size()));
    if (!lines) return std::nullopt;
    std::vector<std::string> parts;
    for (const auto line : std::views::split(*lines, '\n')) parts.emplace_back(std::string_view(line));
    return UrlParts{parts.at(0),
                    parts.at(1),
                    parts.at(2).empty() ? std::nullopt : std::optional(parts[2]),
                    {parts.begin() + 3, parts.end()}};
}

std::vector<unsigned char> parse_ip_bytes(std::string_view text) {
    const bool is_ipv6 = text.contains(':');
    std::vector<unsigned char> bytes(is_ipv6 ? sizeof(in6_addr) : sizeof(in_addr));
    if (inet_pton(is_ipv6 ? AF_INET6 : AF_INET, std::string(text).c_str(), bytes.data()) != 1) bytes.clear();
    return bytes;
}

}  // namespace stampede
