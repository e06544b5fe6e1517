#pragma once

#include <array>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include <SFML/Window/Event.hpp>

#include "client/desktop/sfml/window.hpp"

namespace stampede::desktop {

/// Translates `sf::Event` to Event.
class EventTranslator {
public:
    void translate_event(const sf::Event& event);
    /// Returns the events translated since the last call.
    std::vector<Event> take_events() { return std::exchange(events_, {}); }

private:
    void push_event(Event::Kind kind, std::string text = {}, int x = 0, int y = 0) {
        events_.push_back({kind, std::move(text), x, y});
    }
    void handle_key_press(sf::Keyboard::Key key, bool control);
    void handle_key_release(sf::Keyboard::Key key);
    void handle_text_input(char32_t character);
    void handle_focus_change(bool focused);
    void release_all_keys();
    void handle_scroll(float steps);
    void handle_gamepad_button(unsigned button, bool down);
    void handle_gamepad_axis(sf::Joystick::Axis axis, float position);

    std::vector<Event> events_;
    /// SFML reports gamepad input even when another window has the focus.
    bool focused_ = true;
    /// The fractional wheel step accumulated from touchpad scrolling.
    float scroll_remainder_ = 0;
    /// The last key pressed has no SFML key code, so the next text event supplies its name.
    bool unnamed_key_pending_ = false;
    std::deque<std::string> unnamed_keys_down_;
    /// For each gamepad axis, the name of the key that it holds down, or empty.
    std::array<std::string, sf::Joystick::AxisCount> axis_keys_;
};

}  // namespace stampede::desktop
