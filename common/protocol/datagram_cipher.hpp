#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "common/util/bytes.hpp"
#include "common/util/result.hpp"

namespace stampede::protocol {

inline constexpr std::size_t datagram_key_size = 16;

enum class DropReason : std::uint8_t { malformed, replayed, forged };

struct OpenedDatagram {
    Bytes payload;
    /// No datagram with a higher sequence number has been opened.
    bool is_newest = false;
};

/// Encrypts and authenticates one end's datagrams, as docs/protocol.md describes.
class DatagramCipher {
public:
    virtual ~DatagramCipher() = default;

    /// Returns an empty datagram once the sequence numbers are exhausted, so a nonce is never used twice.
    virtual Bytes seal_datagram(BytesView payload) = 0;
    [[nodiscard]] virtual Result<OpenedDatagram, DropReason> open_datagram(BytesView datagram) = 0;
};

/// Each key has `datagram_key_size` bytes.
using DatagramCipherFactory =
    std::function<std::unique_ptr<DatagramCipher>(BytesView send_key, BytesView receive_key)>;

}  // namespace stampede::protocol
