#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/util/time.hpp"

namespace stampede::server {

/// A shard's counters and samples since the last `Shard::take_metrics`.
struct ShardMetrics {
    std::uint64_t received_datagram_count = 0;
    std::uint64_t dropped_datagram_count = 0;
    std::uint64_t update_count = 0;
    /// How often a runner was advanced without its keys.
    std::uint64_t late_input_count = 0;
    /// A gauge: the bytes that the records of the races in progress will need.
    std::size_t pending_record_size = 0;
    std::vector<Time> lateness;
    std::vector<Time> round_trips;
};

}  // namespace stampede::server
