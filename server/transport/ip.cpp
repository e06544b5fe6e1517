#include "server/transport/ip.hpp"

#include <algorithm>
#include <cstring>
#include <format>

#include <boost/asio/ip/address.hpp>
#include <ifaddrs.h>
#include <net/if.h>

#include "common/util/handle.hpp"
#include "common/util/text.hpp"

namespace stampede::server {
namespace {

namespace ip = boost::asio::ip;

constexpr int v4_prefix_bits = 96;
/// One home or one server is given this much of IPv6, so that is what the limits count.
constexpr std::size_t site_prefix_bytes = 8;

ip::address to_asio_address(const IpAddress& bytes) {
    const ip::address_v6 address(bytes);
    return address.is_v4_mapped() ? ip::address(ip::make_address_v4(ip::v4_mapped, address)) : address;
}

std::uint32_t read_ipv4(const sockaddr* address) {
    sockaddr_in copy{};
    std::memcpy(&copy, address, sizeof(copy));
    return copy.sin_addr.s_addr;
}

}  // namespace

Result<IpAddress> parse_ip(std::string_view text) {
    std::string address_text = fold_case(trim_whitespace(text));
    if (address_text == "localhost") address_text = "127.0.0.1";
    if (address_text.starts_with('[') && address_text.ends_with(']'))
        address_text = address_text.substr(1, address_text.size() - 2);
    boost::system::error_code error;
    const ip::address address = ip::make_address(address_text, error);
    if (error)
        return make_error(
            std::format("'{}' is not an IP address, such as 127.0.0.1 or ::", sanitise_text(text)));
    return to_ip_address(address);
}

IpAddress to_ip_address(const ip::address& address) {
    return (address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4()) : address.to_v6())
        .to_bytes();
}

std::string format_ip(const IpAddress& ip) {
    return to_asio_address(ip).to_string();
}

bool is_v4(const IpAddress& ip) {
    return to_asio_address(ip).is_v4();
}

bool is_loopback(const IpAddress& ip) {
    return to_asio_address(ip).is_loopback();
}

bool is_wildcard(const IpAddress& ip) {
    return to_asio_address(ip).is_unspecified();
}

IpAddress map_ipv4(std::uint32_t network_order) {
    return ip::make_address_v6(ip::v4_mapped, ip::address_v4(ntohl(network_order))).to_bytes();
}

bool Subnet::contains(const IpAddress& ip) const {
    for (std::size_t bit = 0; std::cmp_less(bit, bits); ++bit) {
        if (((base.at(bit / 8) ^ ip.at(bit / 8)) & (0x80U >> bit % 8)) != 0) return false;
    }
    return true;
}

Result<Subnet> parse_subnet(std::string_view text) {
    const std::size_t slash = text.find('/');
    return parse_ip(text.substr(0, slash)).and_then([&](const IpAddress& base) -> Result<Subnet> {
        if (slash == std::string_view::npos) return Subnet{base};
        const int skipped = is_v4(base) ? v4_prefix_bits : 0;
        const int bits = parse_number<int>(text.substr(slash + 1)).value_or(-1);
        if (bits < 0 || bits > 128 - skipped) {
            return make_error(std::format("'{}' is not a subnet, such as 10.0.0.0/8", sanitise_text(text)));
        }
        return Subnet{base, skipped + bits};
    });
}

bool TrustedProxies::is_trusted(const IpAddress& peer) const {
    return std::ranges::any_of(trusted_, [&](const Subnet& subnet) { return subnet.contains(peer); });
}

ClientAddress TrustedProxies::resolve_client_address(IpAddress peer, std::string_view forwarded_for) const {
    const bool local = is_loopback(peer) && forwarded_for.empty();
    // Each proxy appends its peer. Entries before the last untrusted hop could be forged.
    while (is_trusted(peer) && !forwarded_for.empty()) {
        const std::size_t comma = forwarded_for.rfind(',');
        const auto hop = parse_ip(forwarded_for.substr(comma + 1));
        if (!hop) break;
        peer = *hop;
        forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
    }
    if (!is_v4(peer)) std::fill(peer.begin() + site_prefix_bytes, peer.end(), 0);
    return {format_ip(peer), local};
}

std::vector<LocalNetwork> list_local_networks() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) return {};
    const Handle<ifaddrs, freeifaddrs> owner(first);

    std::vector<LocalNetwork> networks;
    std::ptrdiff_t physical_count = 0;
    for (const ifaddrs* interface = first; interface != nullptr; interface = interface->ifa_next) {
        const unsigned required_flags = IFF_UP | IFF_RUNNING | IFF_BROADCAST;
        if (interface->ifa_addr == nullptr || interface->ifa_addr->sa_family != AF_INET ||
            (interface->ifa_flags & required_flags) != required_flags)
            continue;
        const std::string_view name = interface->ifa_name;
        const bool bridge = name.starts_with("docker") || name.starts_with("br-") ||
                            name.starts_with("virbr") || name.starts_with("podman");
        const std::uint32_t address = read_ipv4(interface->ifa_addr);
        networks.insert(bridge ? networks.end() : networks.begin() + physical_count++,
                        {map_ipv4(address), address | ~read_ipv4(interface->ifa_netmask)});
    }
    return networks;
}

}  // namespace stampede::server
