#include "common/util/address.hpp"

#include <algorithm>
#include <format>
#include <vector>

#include "common/util/text.hpp"
#include "common/util/url_parser.hpp"

namespace stampede {
namespace {

constexpr std::size_t max_address_length = 400;
constexpr std::size_t min_code_length = 3;
constexpr std::size_t max_code_length = 12;

std::string bracket_ipv6_host(const std::string& host) {
    return host.contains(':') ? std::format("[{}]", host) : host;
}

bool is_code_character(char character) {
    return (character >= 'A' && character <= 'Z') || (character >= '0' && character <= '9');
}

}  // namespace

std::string Address::format_authority() const {
    return std::format("{}:{}", bracket_ipv6_host(host), port.value_or(default_port));
}

std::string Address::to_string() const {
    return (port ? format_authority() : bracket_ipv6_host(host)) + (code.empty() ? "" : "/" + code);
}

Result<std::string> parse_lobby_code(std::string_view text) {
    std::string code = to_upper_case(trim_whitespace(text));
    std::erase_if(code, [](char character) { return character == ' ' || character == '-'; });
    if (code.size() < min_code_length || code.size() > max_code_length ||
        !std::ranges::all_of(code, is_code_character)) {
        return make_error(std::format("'{}' is not a lobby code; a code has {} to {} letters or digits",
                                      sanitise_text(redact_credentials(text).substr(0, 40)), min_code_length,
                                      max_code_length));
    }
    return code;
}

Result<Address> parse_address(std::string_view text) {
    text = trim_whitespace(text);
    const auto make_address_error = [text](const char* reason) {
        return make_error(
            std::format("'{}' is not a server address: {}; write HOST, HOST:PORT or HOST:PORT/CODE",
                        sanitise_text(redact_credentials(text).substr(0, 80)), reason));
    };
    if (text.size() > max_address_length) return make_address_error("it is too long");
    if (text.contains(':') && !parse_ip_bytes(text).empty()) return Address{.host = fold_case(text)};

    const bool has_scheme = text.contains("://");
    // A link copied from a browser's address bar may lack its scheme.
    const bool is_link = has_scheme || text.contains("/runs/") || text.contains("/join/") ||
                         text.contains("/play/") || text.ends_with("/play");
    // The lobby code after HOST/ may contain spaces, which the URL parser would reject.
    const std::string_view authority_part = is_link ? text : text.substr(0, text.find('/'));
    const std::string url_text = has_scheme ? std::string(authority_part)
                                            : std::format("stampede://{}", trim_whitespace(authority_part));
    const auto url = split_url(url_text);
    if (!url) return make_address_error("it has a space, a stray character or a port that is not a number");

    Address address{.host = fold_case(url->host)};
    if (address.host.empty() || !is_sanitised(address.host)) return make_address_error("it names no host");
    if (url->port) {
        address.port = parse_number<std::uint16_t>(*url->port);
        if (address.port.value_or(0) == 0) return make_address_error("a port is a number from 1 to 65535");
    } else if (url->scheme == "https") {
        address.port = https_port;
    }

    std::string code(text.substr(std::min(authority_part.size() + 1, text.size())));
    if (is_link) {
        const std::vector<std::string>& path = url->path_segments;
        if (path.size() >= 2 && path[0] == "runs") address.run_id = path[1];
        if (path.size() >= 2 && (path[0] == "join" || path[0] == "play")) code = path[1];
    }
    if (code.ends_with('/')) code.pop_back();
    if (code.empty()) return address;
    return parse_lobby_code(code).transform([&address](std::string parsed_code) {
        address.code = std::move(parsed_code);
        return address;
    });
}

}  // namespace stampede
