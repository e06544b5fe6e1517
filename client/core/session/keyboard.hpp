#pragma once

#include <cstdint>
#include <deque>

#include "common/sim/runner.hpp"
#include "common/util/time.hpp"

namespace stampede::client {

/// Converts timestamped key events to per-tick keys. An event applies to the tick that contains its
/// timestamp, however late that tick is simulated, so a run is independent of the frame rate.
class Keyboard {
public:
    enum class Event : std::uint8_t {
        jump_down,
        jump_up,
        duck_down,
        duck_up,
        // The rest are for front ends that report no key releases.
        /// Holds jump for `sim::full_press_ticks`, which gives the maximum height.
        full_jump,
        /// Holds jump for `hop_press_ticks`.
        hop,
        /// Holds duck until a timeout, which each auto-repeat extends.
        duck_tap,
    };

    static constexpr sim::Tick hop_press_ticks = 7;
    /// Exceeds the initial auto-repeat delay, which is 660 ms under X11.
    static constexpr Time initial_duck_duration = 720ms;
    static constexpr Time repeat_duck_duration = 150ms;

    /// `timestamp` must not decrease between calls.
    void add_event(Event event, Time timestamp);

    /// Consumes the events up to `tick_end`, and returns the keys for the next tick of `runner`. A press
    /// shorter than a tick lasts one tick.
    sim::Keys take_keys(const sim::Runner& runner, Time tick_end);
    /// Like `take_keys`, but consumes nothing, so that a press can be drawn before its tick ends.
    [[nodiscard]] sim::Keys peek_keys(const sim::Runner& runner, Time now) const {
        return Keyboard(*this).take_keys(runner, now);
    }

    /// Discards all queued events, but keeps the state of held keys. Call it when a run starts or resumes.
    void discard_taps();

private:
    struct TimedEvent {
        Event event;
        Time timestamp;
    };

    std::deque<TimedEvent> events_;
    sim::Keys held_keys_;
    /// A tapped jump is held until the runner has been airborne for this many ticks; 0 if there is none.
    sim::Tick tap_ticks_ = 0;
    Time duck_until_ = Time::min();
    Time last_duck_tap_at_ = -1h;
};

}  // namespace stampede::client
