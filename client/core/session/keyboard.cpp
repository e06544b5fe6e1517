#include "client/core/session/keyboard.hpp"

namespace stampede::client {
namespace {

/// Reached only if no run is consuming the events.
constexpr std::size_t max_queued_events = 1024;

}  // namespace

void Keyboard::add_event(Event event, Time timestamp) {
    if (events_.size() >= max_queued_events) discard_taps();
    events_.push_back({event, timestamp});
}

void Keyboard::discard_taps() {
    take_keys({}, never);
    tap_ticks_ = 0;
    duck_until_ = Time::min();
}

sim::Keys Keyboard::take_keys(const sim::Runner& runner, Time tick_end) {
    const sim::JumpState& body = runner.body;
    const bool is_rising =
        body.is_airborne() && !body.released && body.velocity > 0 && body.air_ticks < tap_ticks_;
    if (!is_rising && body.buffered_ticks == 0) tap_ticks_ = 0;

    sim::Keys pressed;
    for (; !events_.empty() && events_.front().timestamp <= tick_end; events_.pop_front()) {
        const auto [event, timestamp] = events_.front();
        switch (event) {
            case Event::jump_down: pressed.jump = held_keys_.jump = true; break;
            case Event::jump_up: held_keys_.jump = false; break;
            case Event::duck_down: pressed.duck = held_keys_.duck = true; break;
            case Event::duck_up: held_keys_.duck = false; break;
            case Event::full_jump:
            case Event::hop:
                tap_ticks_ = event == Event::hop ? hop_press_ticks : sim::full_press_ticks;
                duck_until_ = Time::min();
                break;
            case Event::duck_tap:
                pressed.duck = true;
                tap_ticks_ = 0;
                duck_until_ = timestamp + (timestamp - last_duck_tap_at_ < repeat_duck_duration
                                               ? repeat_duck_duration
                                               : initial_duck_duration);
                last_duck_tap_at_ = timestamp;
                break;
        }
    }
    return {.jump = pressed.jump || held_keys_.jump || tap_ticks_ > 0,
            .duck = pressed.duck || held_keys_.duck || tick_end < duck_until_};
}

}  // namespace stampede::client
