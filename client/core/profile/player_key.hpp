// The text form of a player's key: a profile's `key` file, and the file that moves a key between clients.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "common/util/bytes.hpp"

namespace stampede::client {

/// The size of an Ed25519 secret.
inline constexpr std::size_t player_secret_size = 32;
inline constexpr std::size_t max_key_file_size = 1024;

std::string format_player_key(BytesView secret);
/// Returns the secret, or nothing if `text` is not a key. Whitespace and a byte-order mark around it are
/// ignored.
std::optional<Bytes> parse_player_key(std::string_view text);

/// The id of the profile into which `secret` is imported, so that an import never replaces a key.
std::string make_imported_profile_id(BytesView secret);

}  // namespace stampede::client
