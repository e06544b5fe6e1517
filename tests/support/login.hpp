#pragma once

#include <string>

#include "common/crypto/crypto.hpp"
#include "common/protocol/login.hpp"
#include "common/protocol/messages.hpp"

namespace stampede::test {

/// A valid answer to `hello`, with a key that is derived from `name`.
inline protocol::Login make_login(const std::string& name, const protocol::Hello& hello,
                                  const std::string& server_name) {
    const SigningKey key(compute_sha256(name));
    return {.key = key.get_public_key(),
            .server = server_name,
            .signature = key.sign(protocol::make_login_statement(hello.nonce, server_name)),
            .name = name};
}

}  // namespace stampede::test
