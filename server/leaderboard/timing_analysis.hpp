// Finds runs whose jumps are timed too regularly for a person. The result is evidence for the host, and
// changes nothing.
#pragma once

#include <span>
#include <vector>

#include "server/leaderboard/history.hpp"

namespace stampede::server {

/// A run is listed if its spread is below this. Whole ticks alone cause about 5 ms.
inline constexpr double max_suspect_spread_ms = 8;
inline constexpr int min_timing_samples = 25;

struct TimingEvidence {
    /// The jumps that were compared with the previous jump over an obstacle of the same shape.
    int sample_count = 0;
    /// A robust estimate of the standard deviation of the time from take-off to the obstacle.
    double spread_ms = 0;

    [[nodiscard]] bool is_suspect() const {
        return sample_count >= min_timing_samples && spread_ms < max_suspect_spread_ms;
    }
};

struct SuspectRun {
    StoredRun run;
    TimingEvidence evidence;
};

TimingEvidence measure_timing(const replay::Replay& replay);

/// Those of `runs` that are ranked as a person's and are suspect, with the most regular first.
std::vector<SuspectRun> find_suspect_runs(std::span<const StoredRun> runs);
/// The runs that matter most: the top 100 of each all-time board of people, and the latest 1,000.
std::vector<StoredRun> load_prominent_runs(sql::Database& database);

}  // namespace stampede::server
