#include "client/native/settings_file.hpp"

#include <algorithm>
#include <format>

#include "client/core/profile/setting_values.hpp"
#include "client/native/profile_table.hpp"
#include "common/util/overloaded.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

SettingValue to_setting_value(const toml::node& node) {
    if (node.is_boolean()) return node.value_or(false);
    if (node.is_string()) return node.as_string()->get();
    if (const auto number = node.value<std::int64_t>()) return *number;
    if (!node.is_array()) return {};
    std::vector<std::string> items;
    for (const toml::node& item : *node.as_array()) {
        if (!item.is_string()) return {};
        items.push_back(item.as_string()->get());
    }
    return items;
}

std::string normalise_setting_name(std::string_view key) {
    std::string name = fold_case(key);
    std::ranges::replace(name, '-', '_');
    return name;
}

}  // namespace

Settings read_settings_file(const std::filesystem::path& file) {
    Settings settings;
    const auto apply_node = [&settings](std::string_view prefix, std::string_view key,
                                        const toml::node& node) {
        const Result<> result = apply_setting_value(
            settings, std::string(prefix) + normalise_setting_name(key), to_setting_value(node));
        if (!result && settings.load_error.empty())
            settings.load_error =
                std::format("{}: {}: {}", format_source_location(node), sanitise_text(key), result.error());
    };
    for (const auto& [key, node] : read_profile_table(file, settings.load_error)) {
        if (normalise_setting_name(key) != "keys" || !node.is_table()) {
            apply_node("", key, node);
            continue;
        }
        for (const auto& [action, keys] : *node.as_table()) apply_node(key_setting_prefix, action, keys);
    }
    return settings;
}

Result<> write_settings_file(const std::filesystem::path& file, Settings& settings) {
    toml::table table;
    toml::table bindings;
    for (const auto& [name, value] : list_setting_values(settings)) {
        std::visit(Overloaded{[](std::monostate) {},
                              [&](const std::vector<std::string>& keys) {
                                  toml::array key_names;
                                  for (const std::string& key : keys) key_names.push_back(key);
                                  bindings.insert(name.substr(key_setting_prefix.size()), key_names);
                              },
                              [&](const auto& scalar) { table.insert(name, scalar); }},
                   value);
    }
    table.insert("keys", bindings);
    return write_profile_table(file, std::move(table), settings.load_error);
}

}  // namespace stampede::client
