#pragma once

#include <filesystem>

#include "common/util/bytes.hpp"
#include "common/util/result.hpp"

namespace stampede {

/// Reads the whole file. Fails if it is unreadable or larger than `max_size` bytes.
Result<Bytes> read_file(const std::filesystem::path& path, std::size_t max_size);

/// Replaces the file atomically and durably, creating its parent directories. Only its owner can read it.
Result<> write_file(const std::filesystem::path& path, BytesView content);

}  // namespace stampede
