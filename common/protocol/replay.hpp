// Serialisation of runs. proto/replay.proto specifies the format.
#pragma once

#include <cstdint>

#include "common/sim/runner.hpp"
#include "common/util/bytes.hpp"
#include "common/util/result.hpp"

namespace stampede::replay {

inline constexpr std::uint32_t format_version = 1;
inline constexpr std::size_t max_file_size = 256 * 1024;
inline constexpr const char* file_extension = ".stampede";

struct Replay {
    sim::CourseSpec course;
    /// Its length equals `outcome.ticks`.
    sim::KeyLog keys;
    sim::Outcome outcome;

    bool operator==(const Replay&) const = default;
};

Bytes encode_replay(const Replay& replay);

/// Fails, with a specific message, if `file` is truncated, corrupt, oversized or from a newer release. It
/// does not simulate the run; `verify_replay` does.
Result<Replay> decode_replay(BytesView file);

/// Simulates `replay.keys` on `course`, and fails unless the result equals `replay.outcome`.
Result<> verify_replay(const Replay& replay, const sim::Course& course);

/// `decode_replay` followed by `verify_replay`.
Result<Replay> decode_verified_replay(BytesView file);

}  // namespace stampede::replay
