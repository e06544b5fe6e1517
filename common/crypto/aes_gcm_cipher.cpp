#include "common/crypto/aes_gcm_cipher.hpp"

#include <algorithm>
#include <array>
#include <expected>
#include <limits>

#include <nettle/gcm.h>
#include <nettle/memops.h>
#include <nettle/version.h>

#include "common/util/assert.hpp"

namespace stampede {
namespace {

constexpr std::size_t header_size = 4;
static_assert(AesGcmCipher::overhead == header_size + GCM_DIGEST_SIZE &&
              AesGcmCipher::key_size == AES128_KEY_SIZE);

// Nettle is used because, for messages this short, OpenSSL's parameter lookup costs more than the encryption.

/// Sets the key and the nonce, which is 8 zero bytes followed by the header of `datagram`.
///
/// The key is expanded for every datagram: with thousands of channels, a stored context would be evicted from
/// the CPU cache between uses, and the cache misses cost more than the expansion.
void initialise_cipher(gcm_aes128_ctx& cipher, const AesGcmCipher::Key& key, BytesView datagram) {
    std::array<unsigned char, GCM_IV_SIZE> nonce{};
    std::copy_n(as_unsigned_bytes(datagram), header_size, nonce.end() - header_size);
    gcm_aes128_set_key(&cipher, key.data());
    gcm_aes128_set_iv(&cipher, nonce.size(), nonce.data());
}

void write_tag(gcm_aes128_ctx& cipher, unsigned char* tag) {
#if NETTLE_VERSION_MAJOR >= 4
    gcm_aes128_digest(&cipher, tag);
#else
    gcm_aes128_digest(&cipher, GCM_DIGEST_SIZE, tag);
#endif
}

}  // namespace

bool ReplayWindow::is_fresh(std::uint32_t sequence) const {
    if (sequence > newest_) return true;
    const std::uint32_t age = newest_ - sequence;
    return age < window_size && (seen_ >> age & 1U) == 0;
}

void ReplayWindow::mark_received(std::uint32_t sequence) {
    if (sequence > newest_) {
        const std::uint32_t advance = sequence - newest_;
        seen_ = advance < window_size ? seen_ << advance : 0;
        newest_ = sequence;
    }
    seen_ |= std::uint64_t{1} << (newest_ - sequence);
}

AesGcmCipher::AesGcmCipher(BytesView send_key, BytesView receive_key, std::uint32_t last_sequence)
    : sequence_(last_sequence) {
    STAMPEDE_ASSERT(send_key.size() == key_size && receive_key.size() == key_size);
    std::copy_n(as_unsigned_bytes(send_key), key_size, send_key_.begin());
    std::copy_n(as_unsigned_bytes(receive_key), key_size, receive_key_.begin());
}

Bytes AesGcmCipher::seal_datagram(BytesView payload) {
    if (sequence_ == std::numeric_limits<std::uint32_t>::max()) return {};
    Bytes datagram;
    append_u32(datagram, ++sequence_);
    datagram.resize(payload.size() + overhead);
    unsigned char* body = as_writable_bytes(datagram) + header_size;
    gcm_aes128_ctx cipher;
    initialise_cipher(cipher, send_key_, datagram);
    gcm_aes128_encrypt(&cipher, payload.size(), body, as_unsigned_bytes(payload));
    write_tag(cipher, body + payload.size());
    return datagram;
}

Result<protocol::OpenedDatagram, protocol::DropReason> AesGcmCipher::open_datagram(BytesView datagram) {
    if (datagram.size() < overhead) return std::unexpected(protocol::DropReason::malformed);
    const std::uint32_t sequence = read_u32(datagram);
    if (!window_.is_fresh(sequence)) return std::unexpected(protocol::DropReason::replayed);

    const BytesView body = datagram.substr(header_size, datagram.size() - overhead);
    protocol::OpenedDatagram opened{Bytes(body.size(), '\0'), sequence > window_.get_newest_sequence()};
    gcm_aes128_ctx cipher;
    initialise_cipher(cipher, receive_key_, datagram);
    gcm_aes128_decrypt(&cipher, body.size(), as_writable_bytes(opened.payload), as_unsigned_bytes(body));
    std::array<unsigned char, GCM_DIGEST_SIZE> tag{};
    write_tag(cipher, tag.data());
    // In constant time.
    if (memeql_sec(tag.data(), as_unsigned_bytes(body) + body.size(), tag.size()) == 0)
        return std::unexpected(protocol::DropReason::forged);
    // Marked only after authentication; otherwise a forged sequence number could advance the window.
    window_.mark_received(sequence);
    return opened;
}

}  // namespace stampede
