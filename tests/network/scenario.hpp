#pragma once

#include <cstdint>

#include "common/util/result.hpp"

namespace stampede::test {

/// Runs one race between two players on networks that the seed picks from the worst that we promise to cope
/// with. Fails if a run is overruled, anything desyncs, or a result is not that of the same keys played
/// offline.
Result<> race_on_bad_networks(std::uint64_t seed);

}  // namespace stampede::test
