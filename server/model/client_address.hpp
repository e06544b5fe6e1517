#pragma once

#include <string>

namespace stampede::server {

/// Where a connection comes from.
struct ClientAddress {
    /// As the limits count it: an IPv4 address, or the first 64 bits of an IPv6 one.
    std::string address;
    /// A loopback address, which is exempt from the per-address limits.
    bool is_local = false;
    /// For a WebSocket that a browser opened: its Origin header, which matches the host that it dialled.
    std::string page_origin;
    /// For a WebSocket: see `Welcome::site_origin`.
    std::string site_origin;
};

}  // namespace stampede::server
