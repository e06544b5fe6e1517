#include "client/core/session/server_clock.hpp"

#include <algorithm>

namespace stampede::client {
namespace {

/// The assumed bound on the drift between the two clocks: 1/100.
constexpr int drift_divisor = 100;
/// Corrections are slewed at a rate of 1/25, which is imperceptible.
constexpr int slew_divisor = 25;
/// A larger error would take too long to slew, and is corrected in one step.
constexpr Time max_slew = 100ms;
/// The server's timestamps are in whole milliseconds.
constexpr Time timestamp_resolution = 1ms;

}  // namespace

void ServerClock::add_sample(Time server_time, Time round_trip, Time now) {
    const Sample sample{server_time + round_trip / 2 - now, round_trip / 2 + timestamp_resolution, now};
    // Outliers are clamped: a packet that was queued while this process stalled does not measure the network.
    round_trip_ = best_sample_
                      ? round_trip_ + (std::min(round_trip, 2 * round_trip_ + 50ms) - round_trip_) / 8
                      : round_trip;
    if (best_sample_) {
        const Time best_error = best_sample_->error + (now - best_sample_->taken_at) / drift_divisor;
        // Disjoint error intervals mean that one clock has stopped, as during a system suspend.
        const bool is_inconsistent =
            std::chrono::abs(sample.offset - best_sample_->offset) > sample.error + best_error;
        if (sample.error > best_error && !is_inconsistent) return;
    }
    const bool can_slew = best_sample_ && std::chrono::abs(sample.offset - get_offset(now)) <= max_slew;
    slew_start_offset_ = can_slew ? get_offset(now) : sample.offset;
    best_sample_ = sample;
}

Time ServerClock::get_offset(Time now) const {
    if (!best_sample_) return {};
    const Time max_correction = std::max(now - best_sample_->taken_at, 0us) / slew_divisor;
    return std::clamp(best_sample_->offset, slew_start_offset_ - max_correction,
                      slew_start_offset_ + max_correction);
}

}  // namespace stampede::client
