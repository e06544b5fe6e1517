#include "server/transport/browser_policy.hpp"

#include <format>

#include "common/util/site_url.hpp"
#include "common/util/text.hpp"

namespace stampede::server {
namespace {

Result<Address> parse_dialled_host(const HttpRequest& request) {
    if (request.host.find_first_of("/@%?#") != std::string::npos) return make_error("invalid Host header");
    return parse_address("http://" + request.host);
}

}  // namespace

bool requires_https(const HttpRequest& request) {
    const auto address = parse_dialled_host(request);
    return !request.secure && !request.host.empty() && (!address || !is_local_network_host(address->host));
}

std::string get_game_origin(const HttpRequest& request) {
    const auto address = parse_dialled_host(request);
    return address ? format_origin(*address, request.secure || requires_https(request)) : "";
}

std::string get_native_game_origin(const HttpRequest& request, bool is_proxied) {
    const auto address = parse_dialled_host(request);
    return address && address->port && !is_proxied ? format_game_origin(*address) : get_game_origin(request);
}

Result<> check_page_origin(const HttpRequest& request, std::string_view origin_header) {
    const std::string expected_origin = get_game_origin(request);
    if (requires_https(request))
        return make_error(
            std::format("Outside a local network, the game needs HTTPS: open {}/play.", expected_origin));
    if (!expected_origin.empty() && origin_header == expected_origin) return {};
    return make_error(std::format(
        "Only this server's own pages may open the game's WebSocket: the Origin is {}, but the server was reached as {}. A proxy must pass on the Host header with its port, and set X-Forwarded-Proto.",
        sanitise_text(origin_header.substr(0, 200)), expected_origin));
}

}  // namespace stampede::server
