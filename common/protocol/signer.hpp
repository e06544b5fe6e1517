#pragma once

#include "common/util/bytes.hpp"

namespace stampede::protocol {

/// A player's Ed25519 key pair.
class Signer {
public:
    virtual ~Signer() = default;

    /// 32 bytes.
    [[nodiscard]] virtual const Bytes& get_public_key() const = 0;
    [[nodiscard]] virtual Bytes sign(BytesView message) const = 0;
};

}  // namespace stampede::protocol
