// The settings as named values, which each platform stores in its own syntax.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "client/core/profile/settings.hpp"
#include "common/util/result.hpp"

namespace stampede::client {

/// `std::monostate` is a stored value of any other type, which no setting accepts.
using SettingValue = std::variant<std::monostate, bool, std::int64_t, std::string, std::vector<std::string>>;

/// The name of an action's keys is this prefix and the action's name.
inline constexpr std::string_view key_setting_prefix = "keys.";

std::vector<std::pair<std::string, SettingValue>> list_setting_values(const Settings& settings);

/// Validates `value` and assigns it to the setting `name`, which is in lower case with underscores. After an
/// error `settings` is unchanged.
Result<> apply_setting_value(Settings& settings, std::string_view name, const SettingValue& value);

}  // namespace stampede::client
