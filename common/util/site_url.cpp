#include "common/util/site_url.hpp"

#include <cstddef>
#include <format>

#include "common/util/url_parser.hpp"

namespace stampede {
namespace {

constexpr std::size_t ipv4_size = 4;

}  // namespace

bool is_loopback_host(std::string_view host) {
    const auto bytes = parse_ip_bytes(host);
    if (bytes.size() == ipv4_size) return bytes[0] == 127;
    if (!bytes.empty()) return bytes == parse_ip_bytes("::1");
    return host == "localhost" || host.ends_with(".localhost");
}

bool is_local_network_host(std::string_view host) {
    if (host.ends_with('.')) host.remove_suffix(1);
    if (is_loopback_host(host)) return true;
    const auto bytes = parse_ip_bytes(host);
    if (bytes.size() == ipv4_size) {
        return bytes[0] == 10 || (bytes[0] == 172 && bytes[1] / 16 == 1) ||
               (bytes[0] == 192 && bytes[1] == 168) || (bytes[0] == 169 && bytes[1] == 254);
    }
    if (!bytes.empty()) {
        // fc00::/7 and fe80::/10
        return bytes[0] / 2 == 0xfc / 2 || (bytes[0] == 0xfe && bytes[1] / 64 == 2);
    }
    return !host.empty() && (!host.contains('.') || host.ends_with(".local"));
}

std::string format_origin(const Address& address, bool is_secure) {
    const bool has_default_port = address.port == (is_secure ? https_port : http_port);
    return std::format("{}://{}", is_secure ? "https" : "http",
                       Address{address.host, has_default_port ? std::nullopt : address.port}.to_string());
}

std::string format_game_origin(const Address& address) {
    return format_origin({address.host, address.port.value_or(default_port)},
                         address.port == https_port || !is_local_network_host(address.host));
}

std::string format_play_url(std::string_view origin, std::string_view code) {
    return std::format("{}/play{}{}", origin, code.empty() ? "" : "/", code);
}

}  // namespace stampede
