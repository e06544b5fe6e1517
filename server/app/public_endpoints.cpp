#include "server/app/public_endpoints.hpp"

#include <format>

#include "common/io/platform.hpp"
#include "common/util/qr_code.hpp"

namespace stampede::server {

PublicEndpoints PublicEndpoints::detect_endpoints(const IpAddress& bind_address, std::uint16_t port) {
    const std::vector<LocalNetwork> networks = list_local_networks();
    return {bind_address, port, networks.empty() ? std::nullopt : std::optional(networks.front().address),
            platform::get_environment_variable("container") || std::filesystem::exists("/.dockerenv")};
}

Address PublicEndpoints::get_local_address() const {
    return {is_wildcard(bind_address) ? "127.0.0.1" : format_ip(bind_address), port};
}

std::optional<Address> PublicEndpoints::get_external_address(const Options& options) const {
    if (!options.public_addresses.empty()) {
        const Address& public_address = options.public_addresses.front();
        // A bare name behind a proxy is on the proxy's port, not on ours.
        const std::uint16_t default_public_port = options.trusted_proxies.empty() ? port : https_port;
        return Address{public_address.host, public_address.port.value_or(default_public_port)};
    }
    // A container's own address means nothing outside it, unless it is on the network that it announces on.
    if ((in_container && options.announce.empty()) || is_loopback(bind_address)) return std::nullopt;
    if (!is_wildcard(bind_address)) return get_local_address();
    return lan_address ? std::optional(Address{format_ip(*lan_address), port}) : std::nullopt;
}

SiteOrigins PublicEndpoints::get_site_origins(const Options& options) const {
    const auto address = get_external_address(options);
    if (!address) return {};
    if (options.public_addresses.empty()) return {.detected = format_game_origin(*address)};
    const bool has_certificate = !options.trusted_proxies.empty() || !options.tls.certificate.empty();
    return {.configured = has_certificate ? format_origin(*address, true) : format_game_origin(*address)};
}

std::vector<std::string> format_startup_banner(const Options& options, const PublicEndpoints& endpoints,
                                               const std::string& fingerprint) {
    const auto external_address = endpoints.get_external_address(options);
    const bool is_address_unknown =
        !external_address && endpoints.in_container && !is_loopback(endpoints.bind_address);
    const Address address = is_address_unknown ? Address{"localhost", endpoints.port}
                                               : external_address.value_or(endpoints.get_local_address());
    // The server's own certificate would make a browser warn, so its pages are offered without TLS.
    const bool has_trusted_certificate =
        !options.public_addresses.empty() && (address.port == https_port || !options.tls.certificate.empty());
    const std::string site =
        address.port == https_port ? Address{address.host}.to_string() : address.format_authority();

    std::vector<std::string> lines{
        std::format("Stampede {} is listening on port {}.", STAMPEDE_RELEASE, endpoints.port)};
    if (!options.leaderboard_only) {
        const std::string play_url = format_play_url(endpoints.get_site_origins(options).choose_origin(
            format_game_origin({"localhost", endpoints.port})));
        lines.push_back(std::format("  Play:         {}", play_url));
        if (external_address && !options.json_logs) {
            for (const std::string& line : QrCode(play_url).format_text_lines())
                lines.push_back("                " + line);
        }
        lines.push_back(std::format("  Join:         stampede --join {}", address.format_authority()));
    }
    lines.push_back(
        std::format("  Leaderboard:  {}://{}/", has_trusted_certificate ? "https" : "http", site));
    lines.push_back(std::format("  Fingerprint:  {}", fingerprint));
    if (is_address_unknown) {
        lines.emplace_back(
            "Friends use the name or address of the machine that runs this container, and the port that it publishes.");
        lines.emplace_back("Set STAMPEDE_PUBLIC_ADDRESS to have that shown here.");
    } else if (!external_address) {
        lines.emplace_back("Only this machine can reach it.");
    } else if (options.public_addresses.empty()) {
        lines.push_back(std::format(
            "For friends beyond this network, forward TCP and UDP port {} and set --public-address.",
            endpoints.port));
    }
    return lines;
}

}  // namespace stampede::server
