#pragma once

#include <set>
#include <string>

#include "server/model/records.hpp"

namespace stampede::server {

struct AccessRules {
    std::set<PlayerKey> banned_keys;
    /// From `compute_password_verifier`; empty if the data has no password.
    std::string password_verifier;
    /// The patterns of a `WordFilter`.
    std::set<std::string> blocked_words;

    bool operator==(const AccessRules&) const = default;
};

/// In hex digits.
inline constexpr std::size_t key_prefix_length = 8;
/// The start of `key`, which identifies a player in the log without their name.
std::string format_key_prefix(const PlayerKey& key);

/// What is stored in place of a password; empty for an empty `password`.
std::string compute_password_verifier(BytesView secret, std::string_view password);

}  // namespace stampede::server
