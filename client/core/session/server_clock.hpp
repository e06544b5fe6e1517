#pragma once

#include <optional>

#include "common/util/time.hpp"

namespace stampede::client {

/// Estimates the server's clock from the sample with the smallest error bound. The bound is half of the
/// sample's round trip, and grows with its age to allow for drift.
class ServerClock {
public:
    /// `server_time` was read during an exchange that lasted `round_trip` and ended at the local time `now`.
    void add_sample(Time server_time, Time round_trip, Time now);

    [[nodiscard]] bool is_synchronised() const { return best_sample_.has_value(); }
    /// The server's time at the local time `now`. Corrections of up to 100 ms are slewed.
    [[nodiscard]] Time to_server_time(Time now) const { return now + get_offset(now); }
    /// An exponential moving average, for display and reporting.
    [[nodiscard]] Time get_round_trip() const { return round_trip_; }

private:
    struct Sample {
        Time offset{};
        Time error{};
        Time taken_at{};
    };

    [[nodiscard]] Time get_offset(Time now) const;

    std::optional<Sample> best_sample_;
    /// The offset in use when `best_sample_` was taken, from which the slew starts.
    Time slew_start_offset_{};
    Time round_trip_{};
};

}  // namespace stampede::client
