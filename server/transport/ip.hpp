// IP addresses, all in IPv6 form, with IPv4 mapped into it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "common/util/result.hpp"
#include "server/model/client_address.hpp"

namespace boost::asio::ip {
class address;
}

namespace stampede::server {

using IpAddress = std::array<std::uint8_t, 16>;

Result<IpAddress> parse_ip(std::string_view text);
IpAddress to_ip_address(const boost::asio::ip::address& address);
std::string format_ip(const IpAddress& ip);
bool is_v4(const IpAddress& ip);
bool is_loopback(const IpAddress& ip);
/// 0.0.0.0 or ::, which stand for every address of the machine.
bool is_wildcard(const IpAddress& ip);
IpAddress map_ipv4(std::uint32_t network_order);

struct Subnet {
    IpAddress base{};
    int bits = 128;

    [[nodiscard]] bool contains(const IpAddress& ip) const;
};

/// An address, or one with a prefix length as in 10.0.0.0/8.
Result<Subnet> parse_subnet(std::string_view text);

/// The proxies given by --trusted-proxy. Forwarding headers from any other peer are ignored.
class TrustedProxies {
public:
    explicit TrustedProxies(std::vector<Subnet> trusted = {}) : trusted_(std::move(trusted)) {}

    [[nodiscard]] bool is_trusted(const IpAddress& peer) const;
    /// The client behind `peer`, given its X-Forwarded-For header `forwarded_for`, which may be empty.
    [[nodiscard]] ClientAddress resolve_client_address(IpAddress peer, std::string_view forwarded_for) const;

private:
    std::vector<Subnet> trusted_;
};

/// An IPv4 network that this machine is on, other than loopback.
struct LocalNetwork {
    IpAddress address{};
    /// In network byte order.
    std::uint32_t broadcast = 0;
};

/// With real networks before container bridges.
std::vector<LocalNetwork> list_local_networks();

}  // namespace stampede::server
