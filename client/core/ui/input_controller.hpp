#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "client/core/ui/screen_stack.hpp"

namespace stampede::client {

/// Translates a front end's input events into runner input, text edits and actions on the top screen. Keys
/// are identified by the names of bindings.hpp.
class InputController {
public:
    explicit InputController(ScreenStack& screens) : screens_(screens) {}

    /// If `key` is already down this is auto-repeat, which only navigates menus and edits text.
    void handle_key_down(const std::string& key, Time now);
    void handle_key_up(const std::string& key, Time now);
    /// A press for which no release will be reported.
    void handle_key_tap(const std::string& key, Time now);
    /// Appends typed or pasted `text` to the selected text field, unless it is the character of a key that
    /// was just consumed as an action.
    void handle_text(std::string_view text);
    /// Replaces the content of the text field at `index`, for a front end that edits text itself.
    void set_field_text(std::size_t index, std::string_view text);
    void set_using_touch(bool is_using_touch) { screens_.get_context().is_using_touch = is_using_touch; }
    void release_keys(Time now);
    /// Releases every key, and pauses the top screen if it can pause.
    void handle_focus_loss(Time now);

    /// `index` is an index into `View::menu->items`.
    void select_menu_item(std::size_t index);
    /// Moves the menu's table by a signed number of pages.
    void scroll_table(int page_count);
    /// Selects the item, then moves a choice by `step` values or, if `step` is 0, activates the item. An
    /// `index` that is out of range activates nothing.
    void activate_menu_item(std::size_t index, int step, Time now);
    /// `fraction` is a position on the timeline, from 0 to 1.
    void seek_timeline(double fraction);
    /// Equivalent to pressing a key that is bound to `action`.
    void perform_action(Action action, Time now);

    /// Whether the latest key came from a gamepad.
    [[nodiscard]] bool is_using_gamepad() const { return is_using_gamepad_; }

private:
    enum class Stroke : std::uint8_t { press, repeat, tap, repeated_tap };

    void handle_key(const std::string& key, Stroke stroke, Time now);
    // These four return whether `action` was consumed.
    bool dispatch_action(Action action, Stroke stroke);
    bool handle_runner_action(Action action, Stroke stroke);
    bool handle_setting_action(Action action);
    bool handle_menu_action(Action action);
    /// Adds a Keyboard event for each difference between `runner_keys_` and `held_keys_`.
    void sync_held_keys();

    ScreenStack& screens_;
    std::vector<std::string> keys_down_;
    /// The keys that were pressed while controlling a runner, so the key that starts a run is not also a
    /// jump.
    std::vector<std::string> runner_keys_;
    sim::Keys held_keys_;
    bool was_key_consumed_ = false;
    std::string last_tapped_key_;
    Time last_tap_at_{};
    Time last_fullscreen_key_at_ = -1h;
    bool is_using_gamepad_ = false;
};

}  // namespace stampede::client
