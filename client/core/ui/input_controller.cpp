#include "client/core/ui/input_controller.hpp"

#include <algorithm>
#include <utility>

#include "common/util/text.hpp"

namespace stampede::client {
namespace {

/// Taps of one key that are closer together than this are auto-repeat.
constexpr Time max_repeat_interval = 110ms;

bool is_repeatable(Action action) {
    return action == Action::up || action == Action::down || action == Action::left ||
           action == Action::right || action == Action::step_back || action == Action::step_forward;
}

/// Text entry for a gamepad: moves the last character of `text` by `step` positions in an alphabet.
void cycle_last_character(std::u32string& text, int step) {
    constexpr std::u32string_view alphabet =
        U"abcdefghijklmnopqrstuvwxyz0123456789.:/- ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (text.empty()) return;
    const std::size_t index = std::min(alphabet.find(text.back()), alphabet.size() - 1);
    text.back() = alphabet[cycle_value(index, step, alphabet.size())];
}

/// Applies `key` to the text field `item`, and returns whether it is an editing or typing key.
bool edit_text_field(const MenuItem& item, const std::string& key) {
    std::u32string text = to_utf32(*item.edited_text);
    if (key == "Backspace" || key == "PadLeft") {
        if (!text.empty()) text.pop_back();
    } else if (key == "Delete") {
        text.clear();
    } else if (key == "PadRight") {
        if (text.size() < item.max_length) text.push_back(text.empty() ? U'a' : text.back());
    } else if (key == "PadL" || key == "PadR") {
        cycle_last_character(text, key == "PadL" ? -1 : 1);
    } else {
        return is_typing_key(key);
    }
    *item.edited_text = to_utf8(text);
    return true;
}

}  // namespace

void InputController::handle_key_down(const std::string& key, Time now) {
    const bool is_repeat = std::ranges::contains(keys_down_, key);
    if (!is_repeat) keys_down_.push_back(key);
    handle_key(key, is_repeat ? Stroke::repeat : Stroke::press, now);
}

void InputController::handle_key_up(const std::string& key, Time now) {
    screens_.get_context().now = now;
    std::erase(keys_down_, key);
    std::erase(runner_keys_, key);
    sync_held_keys();
}

void InputController::handle_key_tap(const std::string& key, Time now) {
    // Taps within 5 ms arrived in one read, so they are type-ahead and not auto-repeat.
    const Time interval = now - std::exchange(last_tap_at_, now);
    const bool is_repeat =
        std::exchange(last_tapped_key_, key) == key && interval > 5ms && interval < max_repeat_interval;
    handle_key(key, is_repeat ? Stroke::repeated_tap : Stroke::tap, now);
}

void InputController::release_keys(Time now) {
    for (const std::string& key : std::vector(keys_down_)) handle_key_up(key, now);
}

void InputController::handle_focus_loss(Time now) {
    release_keys(now);
    if (!screens_.empty()) screens_.get_top().handle_focus_loss();
}

void InputController::sync_held_keys() {
    const auto is_held = [this](Action action) {
        return std::ranges::any_of(runner_keys_, [&](const std::string& key) {
            return std::ranges::contains(screens_.get_context().get_settings().keys.find_actions(key),
                                         action);
        });
    };
    using Event = Keyboard::Event;
    const sim::Keys previous = std::exchange(held_keys_, {is_held(Action::jump), is_held(Action::duck)});
    if (held_keys_.jump != previous.jump)
        screens_.get_context().keyboard.add_event(held_keys_.jump ? Event::jump_down : Event::jump_up,
                                                  screens_.get_context().now);
    if (held_keys_.duck != previous.duck)
        screens_.get_context().keyboard.add_event(held_keys_.duck ? Event::duck_down : Event::duck_up,
                                                  screens_.get_context().now);
}

void InputController::handle_key(const std::string& key, Stroke stroke, Time now) {
    // The key must apply to the screen's state at `now`, and not to its state at the last frame.
    screens_.update(now);
    if (screens_.empty()) return;
    is_using_gamepad_ = is_gamepad_key(key);
    was_key_consumed_ = true;
    if (screens_.get_context().key_capture) {
        if (key == left_touch_key || key == right_touch_key) return;
        if (stroke == Stroke::press || stroke == Stroke::tap)
            std::exchange(screens_.get_context().key_capture, nullptr)(key);
        return;
    }

    const auto menu = screens_.make_menu();
    const MenuItem* item = menu ? &menu->items[screens_.get_top().selected_index] : nullptr;
    const bool is_editing_text = item != nullptr && item->edited_text != nullptr;
    if (is_editing_text && edit_text_field(*item, key)) {
        was_key_consumed_ = false;
        return;
    }
    if (stroke == Stroke::press && screens_.get_top().is_controlling_runner()) {
        runner_keys_.push_back(key);
        sync_held_keys();
    }
    std::vector<Action> actions = screens_.get_context().get_settings().keys.find_actions(key);
    // Enter and Escape keep their default actions in a text field, and wherever they are unbound.
    if (is_editing_text || actions.empty()) {
        if (key == "Enter") actions = {Action::confirm};
        if (key == "Escape") actions = {Action::back};
    }
    for (const Action action : actions) {
        if (action == Action::quit && (is_editing_text || !screens_.get_context().capabilities.has_quit_key))
            continue;
        if (dispatch_action(action, stroke)) break;
    }
    screens_.apply_requests();
}

void InputController::handle_text(std::string_view text) {
    const bool is_action_character = std::exchange(was_key_consumed_, false) && to_utf32(text).size() == 1;
    const auto menu = is_action_character ? std::nullopt : screens_.make_menu();
    if (!menu) return;
    const MenuItem& item = menu->items[screens_.get_top().selected_index];
    // Pasted text often ends with a newline.
    const std::string_view insertion = text == " " ? text : trim_whitespace(text);
    if (item.edited_text != nullptr && is_sanitised(insertion))
        *item.edited_text =
            to_utf8(to_utf32(*item.edited_text + std::string(insertion)).substr(0, item.max_length));
}

void InputController::set_field_text(std::size_t index, std::string_view text) {
    const auto menu = screens_.make_menu();
    if (!menu || index >= menu->items.size()) return;
    if (const MenuItem& item = menu->items[index]; item.edited_text != nullptr)
        *item.edited_text = to_utf8(to_utf32(sanitise_text(text)).substr(0, item.max_length));
}

bool InputController::handle_runner_action(Action action, Stroke stroke) {
    if (!screens_.get_top().is_controlling_runner()) return false;
    // Presses that have releases were already forwarded by `sync_held_keys`.
    using Event = Keyboard::Event;
    if (action == Action::hop) {
        if (stroke != Stroke::repeat && !screens_.get_context().capabilities.reports_key_releases)
            screens_.get_context().keyboard.add_event(Event::hop, screens_.get_context().now);
    } else if (stroke == Stroke::tap || stroke == Stroke::repeated_tap) {
        screens_.get_context().keyboard.add_event(action == Action::jump ? Event::full_jump : Event::duck_tap,
                                                  screens_.get_context().now);
    }
    return true;
}

bool InputController::handle_setting_action(Action action) {
    ScreenContext& context = screens_.get_context();
    Settings& settings = context.get_settings();
    if (action == Action::mute) {
        if (!context.capabilities.has_audio) return false;
        settings.muted = !settings.muted;
        context.notices.emplace_back(settings.muted ? "Sound off." : "Sound on.");
    } else {
        if (!context.capabilities.has_window) return false;
        // The recreated window reports a held key as a new press, so toggles are debounced past auto-repeat.
        if (context.now - std::exchange(last_fullscreen_key_at_, context.now) >
            Keyboard::initial_duck_duration)
            settings.fullscreen = !settings.fullscreen;
    }
    context.save_settings();
    return true;
}

bool InputController::dispatch_action(Action action, Stroke stroke) {
    ScreenContext& context = screens_.get_context();
    if (action == Action::jump || action == Action::duck || action == Action::hop)
        return handle_runner_action(action, stroke);
    if (context.now < context.typing_until) return true;
    if (action == Action::quit) {
        context.quit_requested = true;
        return true;
    }
    if (context.now < context.input_locked_until && action != Action::back && action != Action::mute) {
        // Without release events, the lock is extended for as long as the key auto-repeats.
        if (stroke == Stroke::tap || stroke == Stroke::repeated_tap)
            context.input_locked_until =
                std::max(context.input_locked_until, context.now + max_repeat_interval);
        return true;
    }
    // A key that is still held from the run must not move the selection.
    const bool is_repeat = stroke == Stroke::repeat || stroke == Stroke::repeated_tap;
    if (is_repeat && (!is_repeatable(action) || !runner_keys_.empty())) return false;

    if (action == Action::mute || action == Action::fullscreen) return handle_setting_action(action);
    if (screens_.get_top().handle_action(action) || handle_menu_action(action)) return true;
    if (action != Action::back) return false;
    context.close_requested = true;
    return true;
}

bool InputController::handle_menu_action(Action action) {
    const auto menu = screens_.make_menu();
    if (!menu) return false;
    std::size_t& selected_index = screens_.get_top().selected_index;
    const MenuItem& item = menu->items[selected_index];
    if (action == Action::up || action == Action::down) {
        selected_index = cycle_value(selected_index, action == Action::up ? -1 : 1, menu->items.size());
    } else if ((action == Action::left || action == Action::right) && item.on_adjust) {
        item.on_adjust(action == Action::left ? -1 : 1);
    } else if ((action == Action::left || action == Action::right) && !menu->table.empty()) {
        scroll_table(action == Action::left ? -1 : 1);
    } else if (action == Action::confirm) {
        item.on_activate();
    } else {
        return false;
    }
    return true;
}

void InputController::perform_action(Action action, Time now) {
    screens_.update(now);
    if (screens_.empty()) return;
    dispatch_action(action, Stroke::press);
    screens_.apply_requests();
}

void InputController::select_menu_item(std::size_t index) {
    if (!screens_.empty() && !screens_.get_context().key_capture) screens_.get_top().selected_index = index;
}

void InputController::activate_menu_item(std::size_t index, int step, Time now) {
    screens_.get_context().now = now;
    screens_.get_context().key_capture = nullptr;
    select_menu_item(index);
    const auto menu = screens_.make_menu();
    if (!menu || index >= menu->items.size() || now < screens_.get_context().input_locked_until) return;
    const MenuItem& item = menu->items[index];
    if (step != 0 && item.on_adjust) {
        item.on_adjust(step);
    } else if (item.options.empty() && (item.edited_text == nullptr || !item.edited_text->empty())) {
        item.on_activate();
    }
    screens_.apply_requests();
}

void InputController::scroll_table(int page_count) {
    if (!screens_.empty()) screens_.get_top().table_page += page_count;
}

void InputController::seek_timeline(double fraction) {
    if (!screens_.empty()) screens_.get_top().seek_timeline(fraction);
}

}  // namespace stampede::client
