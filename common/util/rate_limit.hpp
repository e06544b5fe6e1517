#pragma once

#include <algorithm>

#include "common/util/time.hpp"

namespace stampede {

/// A token bucket with capacity `burst` that gains one token per `interval`.
class RateLimit {
public:
    constexpr RateLimit(int burst, Time interval)
        : interval_(interval), burst_tolerance_(interval * (burst - 1)) {}

    [[nodiscard]] bool has_capacity(Time now) const { return idle_at_ <= now + burst_tolerance_; }
    /// Whether the bucket is full at `now`.
    [[nodiscard]] bool is_idle(Time now) const { return idle_at_ <= now; }

    /// Takes a token and returns true, or returns false if there is none.
    bool try_acquire(Time now) {
        if (!has_capacity(now)) return false;
        charge(now);
        return true;
    }

    /// Takes a token unconditionally. A deficit delays later acquisitions.
    void charge(Time now) { idle_at_ = std::max(idle_at_, now) + interval_; }

private:
    Time interval_;
    Time burst_tolerance_;
    Time idle_at_ = Time::min();
};

}  // namespace stampede
