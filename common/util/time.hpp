#pragma once

#include <chrono>
#include <cstdint>

#include "common/sim/rules.hpp"

namespace stampede {

using namespace std::chrono_literals;

/// A reading of the process's steady clock, or a duration. Logic takes it as a parameter, so that tests can
/// use virtual time. Races never depend on the wall clock.
using Time = std::chrono::microseconds;

inline constexpr Time never = Time::max();

/// The time since the first call.
inline Time get_steady_time() {
    static const auto start = std::chrono::steady_clock::now();
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now() - start);
}

/// `time` in ticks, rounded towards negative infinity.
constexpr sim::Tick to_ticks(Time time) {
    using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, sim::ticks_per_second>>;
    return static_cast<sim::Tick>(std::chrono::floor<Ticks>(time).count());
}

/// The duration of `ticks`, rounded up to a microsecond.
constexpr Time to_duration(sim::Tick ticks) {
    return Time((std::int64_t{ticks} * 1'000'000 + sim::ticks_per_second - 1) / sim::ticks_per_second);
}

constexpr std::int64_t to_milliseconds(Time time) {
    return std::chrono::floor<std::chrono::milliseconds>(time).count();
}

constexpr double to_seconds(Time time) {
    return std::chrono::duration<double>(time).count();
}

}  // namespace stampede
