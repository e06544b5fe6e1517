#pragma once

#include <algorithm>

#include "common/protocol/constants.hpp"
#include "common/util/time.hpp"

namespace stampede::server {

/// The clock that input deadlines and seat timeouts are compared with. It equals the server's clock except
/// after a server stall: it is then frozen at the stall's start while clients resend their keys, and catches
/// up at `catch_up_rate`. So a stall makes no input late, and does not widen the input window permanently.
class DeadlineClock {
public:
    /// The input window covers a shorter delay.
    static constexpr Time min_stall = 100ms;
    /// A client that is behind delivers `max_input_ticks` (4 s) in each round trip, so it keeps ahead of
    /// this rate on round trips of up to 800 ms.
    static constexpr int catch_up_rate = 5;

    /// Reports that the server is running at `now`, and was due to run at `deadline`.
    void record_activity(Time now, Time deadline) {
        const Time stall_start = std::max(deadline, last_observed_at_);
        last_observed_at_ = now;
        if (stall_start > now - min_stall) return;
        // Under a series of stalls it stays at most one of them behind.
        frozen_at_ = std::max(get_time(stall_start), previous_stall_start_);
        previous_stall_start_ = stall_start;
        resume_at_ = now + std::min(now - stall_start, to_duration(protocol::input_window_ticks));
    }

    [[nodiscard]] Time get_time(Time now) const {
        return std::min(now, frozen_at_ + catch_up_rate * std::max(now - resume_at_, Time()));
    }

private:
    Time last_observed_at_{};
    Time previous_stall_start_{};
    Time frozen_at_{};
    Time resume_at_{};
};

}  // namespace stampede::server
