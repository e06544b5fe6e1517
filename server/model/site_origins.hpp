#pragma once

#include <string>

#include "common/util/address.hpp"
#include "common/util/site_url.hpp"

namespace stampede::server {

/// The origins at which the server believes that a browser can reach it. Either may be empty.
struct SiteOrigins {
    /// From --public-address.
    std::string configured;
    /// From the machine's address on its network.
    std::string detected;

    /// The origin for the invitations of a client that reached the server at the origin `dialled`.
    [[nodiscard]] std::string choose_origin(const std::string& dialled) const {
        const auto address = parse_address(dialled);
        // A proxy with a trusted certificate may be on another port of the same host.
        const auto configured_address = parse_address(configured);
        if (address && configured_address && address->host == configured_address->host) return configured;
        if (address && !is_local_network_host(address->host)) return dialled;
        if (!configured.empty()) return configured;
        return (address && !is_loopback_host(address->host)) || detected.empty() ? dialled : detected;
    }
};

}  // namespace stampede::server
