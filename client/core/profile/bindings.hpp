// Maps keys to actions. Keys are identified by name: "Space", "Up", "R", "É", "F11", "PadA".
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/util/result.hpp"

namespace stampede::client {

/// A key may have several actions. They are dispatched in this order, until one is consumed.
enum class Action : std::uint8_t {
    quit,
    jump,
    hop,
    duck,
    up,
    down,
    left,
    right,
    confirm,
    back,
    restart,
    pause,
    chat,
    step_back,
    step_forward,
    mute,
    fullscreen,
    watch,
    practise,
};

inline constexpr std::array action_names{
    "quit",    "jump",  "hop",  "duck",      "up",           "down", "left",       "right", "confirm", "back",
    "restart", "pause", "chat", "step_back", "step_forward", "mute", "fullscreen", "watch", "practise"};

/// The key name of the left mouse button, outside any menu.
inline constexpr const char* mouse_key = "Click";
/// The key names of the two halves of a touch screen. Their actions are fixed.
inline constexpr const char* left_touch_key = "TouchLeft";
inline constexpr const char* right_touch_key = "TouchRight";

class Bindings {
public:
    /// The default bindings.
    Bindings();

    [[nodiscard]] std::vector<Action> find_actions(const std::string& key) const;
    [[nodiscard]] const std::vector<std::string>& get_keys(Action action) const {
        return keys_.at(std::to_underlying(action));
    }
    /// The display name of the first key bound to `action`.
    [[nodiscard]] std::string format_hint(Action action) const;

    void set_keys(Action action, std::vector<std::string> keys) {
        keys_.at(std::to_underlying(action)) = std::move(keys);
    }
    /// Makes `key` the only key of `action` on its device, and unbinds it from conflicting actions.
    void rebind_key(Action action, const std::string& key);

private:
    std::array<std::vector<std::string>, action_names.size()> keys_;
};

/// Returns the canonical key name for `text`, which is case-insensitive.
Result<std::string> parse_key_name(std::string_view text);
/// The name of the key that types `character`.
std::string to_key_name(char32_t character);
bool is_gamepad_key(std::string_view key);
/// Whether `key` inserts a character into a text field.
bool is_typing_key(std::string_view key);

}  // namespace stampede::client
