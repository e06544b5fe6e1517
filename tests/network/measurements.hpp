// Figures from the simulated network, for the tests that hold them and the benchmark that prints them.
#pragma once

#include <cstdint>

#include "common/util/time.hpp"

namespace stampede::test {

struct RivalErrors {
    /// The mean distance, in pixels, between where a rival was drawn and where it really was.
    double predicted = 0;
    double repeat_last_input = 0;
    /// The furthest that a running rival moved in one frame beyond what the speed explains.
    double max_position_jump = 0;
    /// Frames in which a rival was shown crashed and had not crashed.
    int false_crashes = 0;
};

/// Sprints in which one player watches five others, whose skills run from beginner to expert.
RivalErrors measure_rivals(Time round_trip, int updates_per_second, std::uint64_t first_seed, int races);

struct Bandwidth {
    /// UDP payload for each racer, in bytes a second.
    double down = 0;
    double up = 0;
};

Bandwidth measure_bandwidth(int racers, Time round_trip, int updates_per_second);

}  // namespace stampede::test
