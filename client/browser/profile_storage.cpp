#include "client/browser/profile_storage.hpp"

#include <format>
#include <ranges>

#include "client/browser/host.hpp"
#include "common/util/text.hpp"

namespace stampede::browser {
namespace {

constexpr std::string_view storage_header = "stampede-table-1\n";

bool save_text(std::string_view key, std::string_view text) {
    return host::save_item(key.data(), key.size(), text.data(), text.size());
}

}  // namespace

std::string ProfileStorage::make_item_key(std::string_view name) const {
    return std::format("stampede/{}/{}", scope_, name);
}

ProfileStorage::Table ProfileStorage::load_table(std::string_view name) const {
    const std::string key = make_item_key(name);
    const auto text = host::take_string(host::load_item(key.data(), key.size()));
    if (!text) return {};
    if (!text->starts_with(storage_header)) {
        save_text(key + ".faulty", *text);
        return {};
    }
    Table table;
    for (const auto line : std::views::split(std::string_view(*text).substr(storage_header.size()), '\n')) {
        if (line.empty()) continue;
        Row& row = table.emplace_back();
        for (const auto field : std::views::split(line, '\t')) row.emplace_back(std::string_view(field));
    }
    return table;
}

Result<> ProfileStorage::save_table(std::string_view name, const Table& table) const {
    std::string text(storage_header);
    for (const Row& row : table) text += join_text(row, "\t") + '\n';
    if (save_text(make_item_key(name), text)) return {};
    return make_error(std::format("This browser's storage is full, so it has not kept your {}.", name));
}

}  // namespace stampede::browser
