#pragma once

#include "client/core/session/keyboard.hpp"

namespace stampede::test {

/// The `FairnessSolver` controls of a terminal that reports no key releases: an action is one key event,
/// which the client's `Keyboard` turns into a press of fixed duration.
class TerminalControls {
public:
    TerminalControls(bool jump, const sim::Runner& runner) {
        using Event = client::Keyboard::Event;
        keyboard_.add_event(jump ? Event::full_jump : Event::duck_tap, to_duration(runner.tick));
    }

    sim::Keys take_keys(const sim::Runner& runner) {
        return keyboard_.take_keys(runner, to_duration(runner.tick + 1));
    }

private:
    client::Keyboard keyboard_;
};

}  // namespace stampede::test
