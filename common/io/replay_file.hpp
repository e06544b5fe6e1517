#pragma once

#include <filesystem>

#include "common/io/files.hpp"
#include "common/protocol/replay.hpp"

namespace stampede::replay {

/// Reads, decodes and verifies a replay file.
inline Result<Replay> load_replay(const std::filesystem::path& path) {
    return read_file(path, max_file_size).and_then(decode_verified_replay);
}

}  // namespace stampede::replay
