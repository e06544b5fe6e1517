#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/app/options.hpp"
#include "server/model/site_origins.hpp"

namespace stampede::server {

/// The addresses at which clients can reach this server.
struct PublicEndpoints {
    IpAddress bind_address{};
    std::uint16_t port = 0;
    /// The machine's address on its network, if it has one.
    std::optional<IpAddress> lan_address;
    bool in_container = false;

    static PublicEndpoints detect_endpoints(const IpAddress& bind_address, std::uint16_t port);

    /// The address to dial from this machine.
    [[nodiscard]] Address get_local_address() const;
    /// The address for other machines; nothing if there is none, or it cannot be known.
    [[nodiscard]] std::optional<Address> get_external_address(const Options& options) const;
    [[nodiscard]] SiteOrigins get_site_origins(const Options& options) const;
    /// The address for the rest of a fleet to send players to: the best that is known.
    [[nodiscard]] Address get_fleet_address(const Options& options) const {
        return get_external_address(options).value_or(get_local_address());
    }
};

/// The first lines of the log: the link and its QR code, the join command, the leaderboard URL and the
/// fingerprint.
std::vector<std::string> format_startup_banner(const Options& options, const PublicEndpoints& endpoints,
                                               const std::string& fingerprint);

}  // namespace stampede::server
