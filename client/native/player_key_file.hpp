#pragma once

#include <filesystem>

#include "common/crypto/crypto.hpp"
#include "common/util/result.hpp"

namespace stampede::client {

/// Reads the key in `file`, or creates one if `file` does not exist. Never replaces a corrupt file.
Result<SigningKey> open_player_key(const std::filesystem::path& file);

}  // namespace stampede::client
