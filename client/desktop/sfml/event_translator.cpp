#include "client/desktop/sfml/event_translator.hpp"

#include <algorithm>
#include <cmath>

#include <SFML/Config.hpp>
#include <SFML/Window/Clipboard.hpp>

#include "client/core/profile/bindings.hpp"
#include "common/util/text.hpp"

namespace stampede::desktop {
namespace {

using Key = sf::Keyboard::Key;
using Kind = Event::Kind;

/// Empty for a layout-dependent key, which is named after the character that it produces.
std::string get_key_name(Key key) {
    const auto get_offset_in = [key](Key first, Key last) {
        return key >= first && key <= last ? static_cast<int>(key) - static_cast<int>(first) : -1;
    };
    if (const int letter = get_offset_in(Key::A, Key::Z); letter >= 0)
        return {static_cast<char>('A' + letter)};
    if (const int digit = get_offset_in(Key::Num0, Key::Num9); digit >= 0) return std::to_string(digit);
    if (const int function = get_offset_in(Key::F1, Key::F12); function >= 0)
        return "F" + std::to_string(function + 1);
    constexpr auto key_names =
        std::to_array<std::pair<Key, const char*>>({{Key::Space, "Space"},      {Key::Enter, "Enter"},
                                                    {Key::Escape, "Escape"},    {Key::Backspace, "Backspace"},
                                                    {Key::Tab, "Tab"},          {Key::Up, "Up"},
                                                    {Key::Down, "Down"},        {Key::Left, "Left"},
                                                    {Key::Right, "Right"},      {Key::LShift, "Shift"},
                                                    {Key::RShift, "Shift"},     {Key::LControl, "Control"},
                                                    {Key::RControl, "Control"}, {Key::LAlt, "Alt"},
                                                    {Key::RAlt, "Alt"},         {Key::Insert, "Insert"},
                                                    {Key::Delete, "Delete"},    {Key::Home, "Home"},
                                                    {Key::End, "End"},          {Key::PageUp, "PageUp"},
                                                    {Key::PageDown, "PageDown"}});
    const auto* const found = std::ranges::find(key_names, key, &std::pair<Key, const char*>::first);
    return found == key_names.end() ? "" : found->second;
}

std::string read_clipboard() {
    const sf::String text = sf::Clipboard::getString();
    return to_utf8(std::u32string(text.begin(), text.end()));
}

}  // namespace

void EventTranslator::handle_key_press(Key key, bool control) {
    const std::string name = get_key_name(key);
    unnamed_key_pending_ = name.empty() && !control;
    // Ctrl-V is handled as the text event U+0016, which is the same in every layout.
    if (!name.empty() && !(control && name == "V")) push_event(Kind::key_down, name);
}

void EventTranslator::handle_key_release(Key key) {
    if (std::string name = get_key_name(key); !name.empty()) {
        push_event(Kind::key_up, std::move(name));
    } else if (!unnamed_keys_down_.empty()) {
        // SFML does not identify the released key, so assume first in, first out.
        push_event(Kind::key_up, unnamed_keys_down_.front());
        unnamed_keys_down_.pop_front();
    }
}

void EventTranslator::handle_text_input(char32_t character) {
    constexpr char32_t control_v = 0x16;
    if (character == control_v) return push_event(Kind::text, read_clipboard());
    const std::string text = to_utf8({&character, 1});
    if (!is_sanitised(text)) return;
    if (std::exchange(unnamed_key_pending_, false)) {
        const std::string name = client::to_key_name(character);
        if (!std::ranges::contains(unnamed_keys_down_, name)) unnamed_keys_down_.push_back(name);
        push_event(Kind::key_down, name);
    }
    push_event(Kind::text, text);
}

void EventTranslator::handle_focus_change(bool focused) {
    focused_ = focused;
    if (focused) {
        push_event(Kind::exposed);
    } else {
        release_all_keys();
    }
}

void EventTranslator::release_all_keys() {
    unnamed_keys_down_.clear();
    axis_keys_ = {};
    push_event(Kind::focus_lost);
}

void EventTranslator::handle_scroll(float steps) {
    scroll_remainder_ += steps;
    const auto step_count = static_cast<int>(scroll_remainder_);
    scroll_remainder_ -= static_cast<float>(step_count);
    if (step_count != 0) push_event(Kind::wheel, {}, 0, step_count);
}

void EventTranslator::handle_gamepad_button(unsigned button, bool down) {
    constexpr std::array names{"PadA", "PadB", "PadX", "PadY", "PadL", "PadR", "PadSelect", "PadStart"};
    if (focused_ && button < names.size()) push_event(down ? Kind::key_down : Kind::key_up, names.at(button));
}

void EventTranslator::handle_gamepad_axis(sf::Joystick::Axis axis, float position) {
    using Axis = sf::Joystick::Axis;
    const bool horizontal = axis == Axis::X || axis == Axis::PovX;
    if (!focused_ || (!horizontal && axis != Axis::Y && axis != Axis::PovY)) return;
#ifdef SFML_SYSTEM_WINDOWS
    // On Windows, the D-pad's y axis is inverted.
    if (axis == Axis::PovY) position = -position;
#endif
    std::string& held_key = axis_keys_.at(static_cast<std::size_t>(axis));
    // Hysteresis: press above 60 and release at 40, so that jitter near a threshold does not repeat the key.
    std::string key;
    const auto [negative_key, positive_key] =
        horizontal ? std::pair("PadLeft", "PadRight") : std::pair("PadUp", "PadDown");
    if (std::abs(position) > (held_key.empty() ? 60.0F : 40.0F))
        key = position < 0 ? negative_key : positive_key;
    if (key == held_key) return;
    if (!held_key.empty()) push_event(Kind::key_up, held_key);
    if (!key.empty()) push_event(Kind::key_down, key);
    held_key = key;
}

#if SFML_VERSION_MAJOR >= 3

void EventTranslator::translate_event(const sf::Event& event) {
    using Sf = sf::Event;
    if (event.is<Sf::Closed>()) push_event(Kind::closed);
    if (event.is<Sf::Resized>()) push_event(Kind::exposed);
    if (event.is<Sf::FocusGained>()) handle_focus_change(true);
    if (event.is<Sf::FocusLost>()) handle_focus_change(false);
    if (event.is<Sf::JoystickDisconnected>()) release_all_keys();
    if (const auto* key = event.getIf<Sf::KeyPressed>()) handle_key_press(key->code, key->control);
    if (const auto* key = event.getIf<Sf::KeyReleased>()) handle_key_release(key->code);
    if (const auto* text = event.getIf<Sf::TextEntered>()) handle_text_input(text->unicode);
    if (const auto* mouse = event.getIf<Sf::MouseMoved>())
        push_event(Kind::mouse_moved, {}, mouse->position.x, mouse->position.y);
    if (const auto* mouse = event.getIf<Sf::MouseButtonPressed>();
        mouse != nullptr && mouse->button == sf::Mouse::Button::Left) {
        push_event(Kind::mouse_down, {}, mouse->position.x, mouse->position.y);
    }
    if (event.is<Sf::MouseButtonReleased>()) push_event(Kind::mouse_up);
    if (const auto* wheel = event.getIf<Sf::MouseWheelScrolled>();
        wheel != nullptr && wheel->wheel == sf::Mouse::Wheel::Vertical)
        handle_scroll(wheel->delta);
    if (const auto* pad = event.getIf<Sf::JoystickButtonPressed>()) handle_gamepad_button(pad->button, true);
    if (const auto* pad = event.getIf<Sf::JoystickButtonReleased>())
        handle_gamepad_button(pad->button, false);
    if (const auto* pad = event.getIf<Sf::JoystickMoved>()) handle_gamepad_axis(pad->axis, pad->position);
}

#else

void EventTranslator::translate_event(const sf::Event& event) {
    using Sf = sf::Event;
    switch (event.type) {
        case Sf::Closed: return push_event(Kind::closed);
        case Sf::Resized: return push_event(Kind::exposed);
        case Sf::GainedFocus: return handle_focus_change(true);
        case Sf::LostFocus: return handle_focus_change(false);
        case Sf::JoystickDisconnected: return release_all_keys();
        case Sf::KeyPressed: return handle_key_press(event.key.code, event.key.control);
        case Sf::KeyReleased: return handle_key_release(event.key.code);
        case Sf::TextEntered: return handle_text_input(event.text.unicode);
        case Sf::MouseMoved: return push_event(Kind::mouse_moved, {}, event.mouseMove.x, event.mouseMove.y);
        case Sf::MouseButtonPressed:
            if (event.mouseButton.button == sf::Mouse::Left)
                push_event(Kind::mouse_down, {}, event.mouseButton.x, event.mouseButton.y);
            return;
        case Sf::MouseButtonReleased: return push_event(Kind::mouse_up);
        case Sf::MouseWheelScrolled:
            if (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel)
                handle_scroll(event.mouseWheelScroll.delta);
            return;
        case Sf::JoystickButtonPressed: return handle_gamepad_button(event.joystickButton.button, true);
        case Sf::JoystickButtonReleased: return handle_gamepad_button(event.joystickButton.button, false);
        case Sf::JoystickMoved:
            return handle_gamepad_axis(event.joystickMove.axis, event.joystickMove.position);
        default: return;
    }
}

#endif

}  // namespace stampede::desktop
