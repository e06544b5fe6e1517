#include "client/core/profile/setting_values.hpp"

#include <algorithm>
#include <format>
#include <span>

#include "common/art/appearance.hpp"
#include "common/util/address.hpp"
#include "common/util/format.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

Result<> read_boolean(const SettingValue& value, bool& target) {
    if (!std::holds_alternative<bool>(value)) return make_error("it must be true or false");
    target = std::get<bool>(value);
    return {};
}

Result<> read_number(const SettingValue& value, int& target, int min_value, int max_value) {
    const auto* number = std::get_if<std::int64_t>(&value);
    if (number == nullptr || *number < min_value || *number > max_value)
        return make_error(std::format("it must be a whole number from {} to {}", min_value, max_value));
    target = static_cast<int>(*number);
    return {};
}

/// An empty string leaves `target` unchanged.
template <typename Target, typename Parse>
Result<> read_text(const SettingValue& value, Target& target, Parse parse) {
    if (!std::holds_alternative<std::string>(value)) return make_error("it must be text in quotes");
    const std::string_view text = trim_whitespace(std::get<std::string>(value));
    if (text.empty()) return {};
    return parse(text).transform([&target](const Target& parsed) { target = parsed; });
}

/// Reads one of `names`, in any letter case, as its index.
Result<> read_name_index(const SettingValue& value, std::optional<std::uint8_t>& target,
                         std::span<const std::string_view> names) {
    return read_text(value, target, [names](std::string_view text) -> Result<std::optional<std::uint8_t>> {
        const auto found = std::ranges::find(names, fold_case(text));
        if (found == names.end()) return make_error("it must be one of " + join_text(names, ", "));
        return static_cast<std::uint8_t>(found - names.begin());
    });
}

Result<> read_keys(std::string_view action_name, const SettingValue& value, Bindings& bindings) {
    const auto action = std::ranges::find(action_names, action_name) - action_names.begin();
    if (action == std::ssize(action_names)) return make_error("there is no such action");
    const auto* list = std::get_if<std::vector<std::string>>(&value);
    std::vector<std::string> keys;
    for (const SettingValue& item :
         list != nullptr ? std::vector<SettingValue>(list->begin(), list->end()) : std::vector{value}) {
        if (auto result = read_text(item, keys.emplace_back(), parse_key_name); !result) return result;
    }
    bindings.set_keys(static_cast<Action>(action), std::move(keys));
    return {};
}

}  // namespace

std::vector<std::pair<std::string, SettingValue>> list_setting_values(const Settings& settings) {
    std::vector<std::pair<std::string, SettingValue>> values{
        {"name", settings.name},
        {"colour", std::string(settings.colour ? art::colour_names.at(*settings.colour) : "")},
        {"hat", std::string(settings.hat ? art::hat_names.at(*settings.hat) : "")},
        {"server", settings.server},
        {"difficulty", std::string(sim::get_name(settings.difficulty))},
        {"volume", settings.volume},
        {"muted", settings.muted},
        {"fullscreen", settings.fullscreen},
        {"reduced_motion", settings.reduced_motion},
        {"frame_rate", settings.frame_rate},
    };
    for (std::size_t index = 0; index < action_names.size(); ++index) {
        values.emplace_back(std::string(key_setting_prefix) + action_names.at(index),
                            settings.keys.get_keys(static_cast<Action>(index)));
    }
    return values;
}

Result<> apply_setting_value(Settings& settings, std::string_view name, const SettingValue& value) {
    const auto parse_server = [](std::string_view text) {
        return parse_address(text).transform(&Address::to_string);
    };
    if (name == "name") return read_text(value, settings.name, parse_player_name);
    if (name == "colour") return read_name_index(value, settings.colour, art::colour_names);
    if (name == "hat") return read_name_index(value, settings.hat, art::hat_names);
    if (name == "server") return read_text(value, settings.server, parse_server);
    if (name == "difficulty") return read_text(value, settings.difficulty, parse_difficulty);
    if (name == "volume") return read_number(value, settings.volume, 0, 100);
    if (name == "muted") return read_boolean(value, settings.muted);
    if (name == "fullscreen") return read_boolean(value, settings.fullscreen);
    if (name == "reduced_motion") return read_boolean(value, settings.reduced_motion);
    if (name == "frame_rate") return read_number(value, settings.frame_rate, 0, 1000);
    if (name.starts_with(key_setting_prefix))
        return read_keys(name.substr(key_setting_prefix.size()), value, settings.keys);
    return make_error("there is no such setting");
}

}  // namespace stampede::client
