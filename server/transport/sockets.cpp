#include "server/transport/sockets.hpp"

#include <array>
#include <cstring>
#include <expected>

#include <linux/filter.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include "common/protocol/constants.hpp"

namespace stampede::server {
namespace {

using platform::FileDescriptor;

/// One more than is allowed, so that a larger datagram shows as too large instead of being cut to fit.
constexpr std::size_t buffer_size = protocol::max_datagram_size + 1;
constexpr int socket_buffer_bytes = 8 << 20;
constexpr std::size_t v4_offset = 12;

/// A socket address of either family.
struct Endpoint {
    union {
        sockaddr any;
        sockaddr_in v4;
        sockaddr_in6 v6{};
    };

    static Endpoint from_address(const IpAddress& ip, std::uint16_t port, bool as_v6,
                                 std::uint32_t scope = 0) {
        Endpoint endpoint;
        if (as_v6) {
            endpoint.v6 = {.sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_scope_id = scope};
            std::memcpy(&endpoint.v6.sin6_addr, ip.data(), ip.size());
        } else {
            endpoint.v4 = {.sin_family = AF_INET, .sin_port = htons(port)};
            std::memcpy(&endpoint.v4.sin_addr, &ip[v4_offset], sizeof(in_addr));
        }
        return endpoint;
    }

    [[nodiscard]] DatagramPath to_path() const {
        if (any.sa_family == AF_INET) return {map_ipv4(v4.sin_addr.s_addr), ntohs(v4.sin_port)};
        DatagramPath path{.port = ntohs(v6.sin6_port), .scope = v6.sin6_scope_id};
        std::memcpy(path.remote.data(), &v6.sin6_addr, path.remote.size());
        return path;
    }
};

/// What one datagram of a batch needs besides its bytes.
struct MessageSlot {
    Endpoint peer;
    iovec bytes{};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in6_pktinfo))> control{};

    mmsghdr make_header() {
        return {{.msg_name = &peer,
                 .msg_namelen = sizeof(peer),
                 .msg_iov = &bytes,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()}};
    }
};

IpAddress read_local_address(const msghdr& header) {
    IpAddress local{};
    const cmsghdr* control = CMSG_FIRSTHDR(&header);
    if (control == nullptr) return local;
    if (control->cmsg_level == IPPROTO_IPV6) {
        std::memcpy(local.data(), CMSG_DATA(control), local.size());
        return local;
    }
    in_pktinfo info{};
    std::memcpy(&info, CMSG_DATA(control), sizeof(info));
    return map_ipv4(info.ipi_spec_dst.s_addr);
}

template <typename Info>
void attach_control(msghdr& header, int level, int type, const Info& info) {
    const cmsghdr control{.cmsg_len = CMSG_LEN(sizeof(info)), .cmsg_level = level, .cmsg_type = type};
    auto* const bytes = static_cast<char*>(header.msg_control);
    std::memcpy(bytes, &control, sizeof(control));
    std::memcpy(bytes + CMSG_LEN(0), &info, sizeof(info));
    header.msg_controllen = CMSG_SPACE(sizeof(info));
}

void set_source_address(msghdr& header, const IpAddress& local, bool v6) {
    if (v6) {
        in6_pktinfo info{};
        std::memcpy(&info.ipi6_addr, local.data(), local.size());
        attach_control(header, IPPROTO_IPV6, IPV6_PKTINFO, info);
    } else {
        in_pktinfo info{};
        std::memcpy(&info.ipi_spec_dst, &local[v4_offset], sizeof(in_addr));
        attach_control(header, IPPROTO_IP, IP_PKTINFO, info);
    }
}

template <typename Value>
bool set_option(const FileDescriptor& socket, int level, int name, const Value& value) {
    return setsockopt(socket.get(), level, name, &value, sizeof(value)) == 0;
}

Result<FileDescriptor, std::error_code> bind_socket(int type, const IpAddress& address, std::uint16_t port,
                                                    bool reuse_port) {
    const bool v6 = !is_v4(address);
    FileDescriptor descriptor(socket(v6 ? AF_INET6 : AF_INET, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    if (!descriptor) return std::unexpected(platform::get_last_error());
    if (v6) set_option(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    if (type == SOCK_STREAM) set_option(descriptor, SOL_SOCKET, SO_REUSEADDR, 1);
    if (reuse_port) set_option(descriptor, SOL_SOCKET, SO_REUSEPORT, 1);
    const Endpoint endpoint = Endpoint::from_address(address, port, v6);
    if (bind(descriptor.get(), &endpoint.any, sizeof(endpoint)) != 0 ||
        (type == SOCK_STREAM && listen(descriptor.get(), SOMAXCONN) != 0)) {
        return std::unexpected(platform::get_last_error());
    }
    return descriptor;
}

Result<ServerSockets, std::error_code> open_sockets_on(const IpAddress& address, std::uint16_t port,
                                                       std::size_t shard_count) {
    auto tcp = bind_socket(SOCK_STREAM, address, port, false);
    if (!tcp) return std::unexpected(tcp.error());
    Endpoint bound;
    socklen_t length = sizeof(bound);
    getsockname(tcp->get(), &bound.any, &length);

    ServerSockets sockets{.tcp = std::move(*tcp), .address = address, .port = bound.to_path().port};
    std::array<sock_filter, 2> first_byte{
        {BPF_STMT(BPF_LD | BPF_B | BPF_ABS, 0), BPF_STMT(BPF_RET | BPF_A, 0)}};
    while (sockets.udp.size() < shard_count) {
        auto udp = bind_socket(SOCK_DGRAM, address, sockets.port, shard_count > 1);
        if (!udp) return std::unexpected(udp.error());
        if (shard_count > 1 && !set_option(*udp, SOL_SOCKET, SO_ATTACH_REUSEPORT_CBPF,
                                           sock_fprog{first_byte.size(), first_byte.data()})) {
            return std::unexpected(platform::get_last_error());
        }
        sockets.udp.emplace_back(std::move(*udp), !is_v4(address));
    }
    return sockets;
}

}  // namespace

UdpSocket::UdpSocket(FileDescriptor descriptor, bool v6)
    : descriptor_(std::move(descriptor)), is_v6_(v6), buffers_(batch_size * buffer_size) {
    set_option(descriptor_, v6 ? IPPROTO_IPV6 : IPPROTO_IP, v6 ? IPV6_RECVPKTINFO : IP_PKTINFO, 1);
    // No datagram is larger than every path carries, so none needs an identifier for its fragments.
    set_option(descriptor_, IPPROTO_IP, IP_MTU_DISCOVER, IP_PMTUDISC_PROBE);
    // The system grants as much of these as it allows.
    set_option(descriptor_, SOL_SOCKET, SO_RCVBUF, socket_buffer_bytes);
    set_option(descriptor_, SOL_SOCKET, SO_SNDBUF, socket_buffer_bytes);
}

std::span<const ReceivedDatagram> UdpSocket::receive_batch() {
    std::array<MessageSlot, batch_size> slots;
    std::array<mmsghdr, batch_size> headers{};
    for (std::size_t index = 0; index < batch_size; ++index) {
        slots[index].bytes = {&buffers_[index * buffer_size], buffer_size};
        headers[index] = slots[index].make_header();
    }
    const auto count = static_cast<std::size_t>(
        std::max(recvmmsg(get_descriptor(), headers.data(), batch_size, 0, nullptr), 0));
    received_.clear();
    for (std::size_t index = 0; index < count; ++index) {
        DatagramPath path = slots[index].peer.to_path();
        path.local = read_local_address(headers[index].msg_hdr);
        received_.push_back({path, {&buffers_[index * buffer_size], headers[index].msg_len}});
    }
    return received_;
}

void UdpSocket::send_batch(std::span<Datagram> datagrams) const {
    while (!datagrams.empty()) {
        std::array<MessageSlot, batch_size> slots;
        std::array<mmsghdr, batch_size> headers{};
        const std::size_t count = std::min(datagrams.size(), batch_size);
        for (std::size_t index = 0; index < count; ++index) {
            auto& [path, bytes] = datagrams[index];
            slots[index].peer = Endpoint::from_address(path.remote, path.port, is_v6_, path.scope);
            slots[index].bytes = {bytes.data(), bytes.size()};
            headers[index] = slots[index].make_header();
            set_source_address(headers[index].msg_hdr, path.local, is_v6_);
        }
        // A datagram that fails, as to an unreachable network, must not block the rest.
        const int sent = sendmmsg(get_descriptor(), headers.data(), static_cast<unsigned>(count), 0);
        datagrams = datagrams.subspan(static_cast<std::size_t>(std::max(sent, 1)));
    }
}

Result<ServerSockets, std::error_code> open_sockets(std::optional<IpAddress> address, std::uint16_t port,
                                                    std::size_t shard_count) {
    auto sockets = open_sockets_on(address.value_or(IpAddress{}), port, shard_count);
    if (!sockets && !address && sockets.error() != std::errc::address_in_use) {
        address = map_ipv4(INADDR_ANY);
        sockets = open_sockets_on(*address, port, shard_count);
    }
    // The port that the system chose for TCP may be taken for UDP.
    for (int attempt_count = 0; !sockets && port == 0 && attempt_count < 10; ++attempt_count)
        sockets = open_sockets_on(address.value_or(IpAddress{}), 0, shard_count);
    return sockets;
}

void broadcast_datagram(BytesView bytes, std::uint16_t port) {
    const FileDescriptor sender(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    set_option(sender, SOL_SOCKET, SO_BROADCAST, 1);
    for (const LocalNetwork& lan : list_local_networks()) {
        const Endpoint broadcast_endpoint = Endpoint::from_address(map_ipv4(lan.broadcast), port, false);
        sendto(sender.get(), bytes.data(), bytes.size(), 0, &broadcast_endpoint.any,
               sizeof(broadcast_endpoint));
    }
}

}  // namespace stampede::server
