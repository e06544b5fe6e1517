#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/io/file_descriptor.hpp"
#include "server/model/datagram.hpp"
#include "server/transport/ip.hpp"

namespace stampede::server {

/// A UDP socket that answers from the address that was dialled. Asio can do neither that nor batches.
class UdpSocket {
public:
    static constexpr std::size_t batch_size = 64;

    UdpSocket(platform::FileDescriptor descriptor, bool v6);

    [[nodiscard]] int get_descriptor() const { return descriptor_.get(); }

    /// One batch of the datagrams that are waiting, valid until the next call. A full one may not be the
    /// last.
    [[nodiscard]] std::span<const ReceivedDatagram> receive_batch();
    /// Never blocks. A datagram that does not fit the send buffer is dropped.
    void send_batch(std::span<Datagram> datagrams) const;

private:
    platform::FileDescriptor descriptor_;
    bool is_v6_;
    std::vector<char> buffers_;
    std::vector<ReceivedDatagram> received_;
};

/// The server's one port.
struct ServerSockets {
    platform::FileDescriptor tcp;
    /// One for each shard. The system gives each the datagrams whose first byte is its index.
    std::vector<UdpSocket> udp;
    IpAddress address{};
    std::uint16_t port = 0;
};

/// With no address, listens on every one, by IPv6 too if the machine has it. Port 0 is any free one.
Result<ServerSockets, std::error_code> open_sockets(std::optional<IpAddress> address, std::uint16_t port,
                                                    std::size_t shard_count);

/// Sends a datagram to everyone on each of this machine's networks.
void broadcast_datagram(BytesView bytes, std::uint16_t port);

}  // namespace stampede::server
