#include "client/core/profile/bindings.hpp"

#include <algorithm>
#include <format>

#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr std::array named_keys{
    "Space",     "Enter",    "Escape", "Backspace", "Tab",     "Up",       "Down",   "Left",   "Right",
    "Shift",     "Control",  "Alt",    "Insert",    "Delete",  "Home",     "End",    "PageUp", "PageDown",
    "F1",        "F2",       "F3",     "F4",        "F5",      "F6",       "F7",     "F8",     "F9",
    "F10",       "F11",      "F12",    "PadA",      "PadB",    "PadX",     "PadY",   "PadL",   "PadR",
    "PadSelect", "PadStart", "PadUp",  "PadDown",   "PadLeft", "PadRight", mouse_key};

/// Maps a letter of the Russian layout to the QWERTY key at the same position. Other keys are unchanged.
std::string to_latin_key(const std::string& key) {
    constexpr std::u32string_view russian = U"ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬБЮ";
    constexpr std::string_view latin = "QWERTYUIOPASDFGHJKLZXCVBNM,.";
    const std::u32string code_points = to_utf32(key);
    const std::size_t index =
        code_points.size() == 1 ? russian.find(code_points[0]) : std::u32string_view::npos;
    return index == std::u32string_view::npos ? key : std::string(1, latin[index]);
}

/// Whether one key may be bound to both actions, because no screen accepts both at once.
bool can_share_key(Action first, Action second) {
    const bool controls_runner = first >= Action::jump && first <= Action::duck;
    return (controls_runner && second >= Action::up && second <= Action::confirm) ||
           (first == Action::quit && second == Action::back);
}

}  // namespace

Bindings::Bindings()
    : keys_{{{"Q", "Escape"},
             {"Space", "Up", "Click", "PadA", "PadUp"},
             {"X"},
             {"Down", "PadDown", "PadX"},
             {"Up", "PadUp"},
             {"Down", "Tab", "PadDown"},
             {"Left", "PadLeft"},
             {"Right", "PadRight"},
             {"Space", "Enter", "Click", "PadA"},
             {"Escape", "Backspace", "PadB"},
             {"R", "PadY"},
             {"P", "PadStart"},
             {"T", "PadSelect"},
             {",", "PadL"},
             {".", "PadR"},
             {"M"},
             {"F11"},
             {"V"},
             {"E"}}} {}

std::vector<Action> Bindings::find_actions(const std::string& key) const {
    if (key == left_touch_key) return {Action::duck};
    if (key == right_touch_key) return {Action::jump, Action::confirm};
    std::vector<Action> actions;
    for (const std::string& key_name : {key, to_latin_key(key)}) {
        for (std::size_t index = 0; index < keys_.size(); ++index) {
            if (std::ranges::contains(keys_.at(index), key_name))
                actions.push_back(static_cast<Action>(index));
        }
        if (!actions.empty()) break;
    }
    return actions;
}

std::string Bindings::format_hint(Action action) const {
    if (get_keys(action).empty()) return "(no key)";
    const std::string& key = get_keys(action).front();
    return key == "Escape" ? "Esc" : key;
}

void Bindings::rebind_key(Action action, const std::string& key) {
    std::vector<std::string> keys = get_keys(action);
    std::erase_if(keys, [&key](const std::string& bound_key) {
        return bound_key != mouse_key && is_gamepad_key(bound_key) == is_gamepad_key(key);
    });
    keys.insert(is_gamepad_key(key) ? keys.end() : keys.begin(), key);
    for (std::size_t other_index = 0; other_index < keys_.size(); ++other_index) {
        if (!can_share_key(action, static_cast<Action>(other_index)) &&
            !can_share_key(static_cast<Action>(other_index), action))
            std::erase(keys_.at(other_index), key);
    }
    set_keys(action, std::move(keys));
}

Result<std::string> parse_key_name(std::string_view text) {
    std::string normalised = fold_case(trim_whitespace(text));
    if (normalised == "esc") normalised = "escape";
    if (normalised == "return") normalised = "enter";
    if (normalised == "ctrl") normalised = "control";
    for (const char* name : named_keys) {
        if (fold_case(name) == normalised) return name;
    }
    const std::u32string code_points = to_utf32(trim_whitespace(text));
    if (code_points.size() == 1) return to_key_name(code_points[0]);
    return make_error(std::format("'{}' is not a key; use a character, or a name such as Space, Up or PadA",
                                  sanitise_text(text)));
}

std::string to_key_name(char32_t character) {
    if (character == U' ') return "Space";
    const std::string typed = to_utf8({&character, 1});
    const std::string upper_case = to_upper_case(typed);
    return is_typing_key(upper_case) ? upper_case : typed;
}

bool is_gamepad_key(std::string_view key) {
    return key.starts_with("Pad");
}

bool is_typing_key(std::string_view key) {
    return key == "Space" || to_utf32(key).size() == 1;
}

}  // namespace stampede::client
