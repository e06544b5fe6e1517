#pragma once

#include <array>
#include <cstdint>

#include "common/util/bytes.hpp"

namespace stampede::server {

/// The two ends of a datagram. IPv4 addresses are mapped into IPv6.
struct DatagramPath {
    std::array<std::uint8_t, 16> remote{};
    std::uint16_t port = 0;
    std::uint32_t scope = 0;
    /// The address that was dialled, which the reply must come from.
    std::array<std::uint8_t, 16> local{};

    bool operator==(const DatagramPath&) const = default;
};

struct Datagram {
    DatagramPath path;
    Bytes bytes;
};

/// A datagram that has been received, in the socket's buffer.
struct ReceivedDatagram {
    DatagramPath path;
    BytesView bytes;
};

}  // namespace stampede::server
