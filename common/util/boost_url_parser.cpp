// Implements url_parser.hpp with Boost.URL.
#include <boost/url/ipv4_address.hpp>
#include <boost/url/ipv6_address.hpp>
#include <boost/url/parse.hpp>

#include "common/util/text.hpp"
#include "common/util/url_parser.hpp"

namespace stampede {

std::optional<UrlParts> split_url(std::string_view text) {
    // Boost 1.81 rejects a host name that begins like an IPv4 address, such as 10.0.0.5.example.org, unless
    // its first digit is percent-encoded.
    std::string encoded(text);
    if (const std::size_t separator = text.find("://");
        separator != std::string_view::npos && text.find_first_of("0123456789", separator) == separator + 3)
        encoded.insert(separator + 3, "%3");
    const auto url = boost::urls::parse_uri(encoded);
    if (!url) return std::nullopt;
    return UrlParts{fold_case(url->scheme()),
                    url->host_address(),
                    url->has_port() ? std::optional(std::string(url->port())) : std::nullopt,
                    {url->segments().begin(), url->segments().end()}};
}

std::vector<unsigned char> parse_ip_bytes(std::string_view text) {
    if (const auto ipv4 = boost::urls::parse_ipv4_address(text)) return {std::from_range, ipv4->to_bytes()};
    if (const auto ipv6 = boost::urls::parse_ipv6_address(text)) return {std::from_range, ipv6->to_bytes()};
    return {};
}

}  // namespace stampede
