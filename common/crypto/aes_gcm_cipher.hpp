#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "common/protocol/datagram_cipher.hpp"
#include "common/util/bytes.hpp"
#include "common/util/result.hpp"

namespace stampede {

/// A sliding window over the last 64 sequence numbers, for replay protection. Numbers count from 1.
class ReplayWindow {
public:
    [[nodiscard]] bool is_fresh(std::uint32_t sequence) const;
    void mark_received(std::uint32_t sequence);
    [[nodiscard]] std::uint32_t get_newest_sequence() const { return newest_; }

private:
    static constexpr std::uint32_t window_size = 64;

    std::uint32_t newest_ = 0;
    /// Bit n is set if `newest_ - n` has been received.
    std::uint64_t seen_ = 1;
};

/// One endpoint of an encrypted datagram channel. A datagram is a 4-byte big-endian sequence number, the
/// payload encrypted with AES-128-GCM using that number as the nonce, and a 16-byte tag. A key must never be
/// used for a second channel or for both directions.
class AesGcmCipher final : public protocol::DatagramCipher {
public:
    static constexpr std::size_t key_size = protocol::datagram_key_size;
    static constexpr std::size_t overhead = 4 + 16;

    using Key = std::array<unsigned char, key_size>;

    /// `last_sequence` lets tests start near sequence number exhaustion.
    AesGcmCipher(BytesView send_key, BytesView receive_key, std::uint32_t last_sequence = 0);

    Bytes seal_datagram(BytesView payload) override;
    [[nodiscard]] Result<protocol::OpenedDatagram, protocol::DropReason> open_datagram(
        BytesView datagram) override;

private:
    Key send_key_{};
    Key receive_key_{};
    std::uint32_t sequence_;
    ReplayWindow window_;
};

/// A `protocol::DatagramCipherFactory`.
inline std::unique_ptr<protocol::DatagramCipher> make_aes_gcm_cipher(BytesView send_key,
                                                                     BytesView receive_key) {
    return std::make_unique<AesGcmCipher>(send_key, receive_key);
}

}  // namespace stampede
