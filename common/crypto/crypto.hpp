#pragma once

#include <cstdint>
#include <string>

#include "common/protocol/signer.hpp"
#include "common/util/bytes.hpp"
#include "common/util/hash.hpp"

namespace stampede {

/// From a cryptographically secure generator.
Bytes generate_random_bytes(std::size_t count);
std::uint64_t generate_random_u64();

Bytes compute_hmac_sha256(BytesView key, BytesView data);
/// scrypt with N = 2^14, r = 8 and p = 1, which takes 16 MB and tens of milliseconds.
Bytes hash_password(BytesView password, BytesView salt);
/// Whether `a` equals `b`, in time independent of the position of any difference.
bool compare_secrets(BytesView a, BytesView b);

/// An Ed25519 key pair.
class SigningKey final : public protocol::Signer {
public:
    static constexpr std::size_t size = 32;

    /// `secret` is `size` random bytes.
    explicit SigningKey(Bytes secret);

    [[nodiscard]] const Bytes& get_public_key() const override { return public_key_; }
    [[nodiscard]] Bytes sign(BytesView message) const override;

private:
    Bytes secret_;
    Bytes public_key_;
};

/// Also returns false if `public_key` or `signature` is malformed.
bool verify_signature(BytesView public_key, BytesView message, BytesView signature);

}  // namespace stampede
