#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/core/ui/menu_model.hpp"
#include "client/core/ui/view.hpp"

namespace stampede::client {

/// A MenuModel::Item with its callbacks. Screens rebuild their menus on every query, so an item is never
/// stale.
struct MenuItem {
    MenuItemKind kind = MenuItemKind::button;
    std::string label;
    std::string value;
    /// Called on confirm.
    std::function<void()> on_activate;
    /// For a choice or a toggle. The argument is the signed number of values to move by.
    std::function<void(int)> on_adjust;
    /// If not empty, a choice displays all of these values, and `value` is one of them.
    std::vector<std::string> options;
    /// For a text field: the string being edited, owned by the screen.
    std::string* edited_text = nullptr;
    std::size_t max_length = 0;
    /// Displayed while the item is selected.
    std::string help;
    bool is_primary = false;
    TextFieldKind field_kind = TextFieldKind::text;

    [[nodiscard]] MenuItem with_help(std::string text) && {
        help = std::move(text);
        return std::move(*this);
    }
};

MenuItem make_button(std::string label, std::function<void()> on_activate, std::string value = {});
MenuItem make_choice(std::string label, std::string value, const std::function<void(int)>& on_adjust);
MenuItem make_toggle(std::string label, bool is_on, std::function<void(bool)> on_change);
MenuItem make_mode_choice(sim::Mode& mode);
MenuItem make_difficulty_choice(sim::Difficulty& difficulty);
MenuItem make_text_field(std::string label, std::string& text, std::size_t max_length,
                         std::function<void()> on_submit);
/// A text field for an argument of `Platform::read_chosen_file`.
MenuItem make_file_field(std::string label, std::string& path, std::function<void()> on_submit);

/// Returns `(value + step)` modulo `count`, in the range [0, `count`).
template <typename Enum>
Enum cycle_value(Enum value, int step, std::size_t count) {
    const auto size = static_cast<int>(count);
    return static_cast<Enum>(((static_cast<int>(value) + step) % size + size) % size);
}

/// A menu as a screen defines it: the content of a MenuModel, with callbacks on its items.
struct Menu {
    using Row = MenuModel::Row;

    std::string title;
    std::optional<Invitation> invitation;
    std::vector<std::string> paragraphs;
    std::vector<Row> table;
    std::vector<MenuItem> items;
    std::vector<std::string> footer;
    int width = MenuModel::default_width;
};

/// Copies `menu` without its callbacks. `selected_index` must be an index into `menu.items`.
MenuModel to_menu_model(const Menu& menu, std::size_t selected_index);

}  // namespace stampede::client
