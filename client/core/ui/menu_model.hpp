#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/art/appearance.hpp"

namespace stampede::client {

enum class MenuItemKind : std::uint8_t {
    button,
    /// Cycles through a set of values.
    choice,
    /// A choice whose value is "on" or "off".
    toggle,
    text_field,
};

/// What a text field holds. A front end may offer a native control for it.
enum class TextFieldKind : std::uint8_t { text, password, file_path };

/// A link that brings other players into a lobby.
struct Invitation {
    std::string url;
    /// Whether other devices can reach `url`, so that its QR code is worth displaying.
    bool has_qr_code = false;

    bool operator==(const Invitation&) const = default;
};

/// A menu as comparable data, with no callbacks and no geometry. A front end either builds native controls
/// from it or passes it to `lay_out_menu`, and reports input to the App by item index.
struct MenuModel {
    struct Row {
        std::string place;
        std::string name;
        std::string detail;
        /// The local player's row, which is visible on every page of the table.
        bool is_highlighted = false;
        /// The colour key of the runner that the row describes, if any.
        std::optional<art::Appearance> appearance;

        bool operator==(const Row&) const = default;
    };

    struct Item {
        MenuItemKind kind = MenuItemKind::button;
        std::string label;
        /// A choice's current value, a text field's content, or a button's annotation.
        std::string value;
        /// Every value of a choice that displays them all, including `value`; otherwise empty.
        std::vector<std::string> options;
        /// A text field's capacity, in code points.
        std::size_t max_length = 0;
        std::string help;
        /// The menu's main action, which is displayed larger than the other items.
        bool is_primary = false;
        TextFieldKind field_kind = TextFieldKind::text;

        bool operator==(const Item&) const = default;
    };

    static constexpr int default_width = 52;

    std::string title;
    /// Displayed first, below the title.
    std::optional<Invitation> invitation;
    std::vector<std::string> paragraphs;
    std::vector<Row> table;
    /// Never empty.
    std::vector<Item> items;
    /// An index into `items`.
    std::size_t selected_index = 0;
    /// Lines below the items, such as chat, oldest first.
    std::vector<std::string> footer;
    /// The preferred width, in character cells.
    int width = default_width;
    /// For a table that does not fit: the displayed page, modulo the number of pages.
    int table_page = 0;

    bool operator==(const MenuModel&) const = default;
};

}  // namespace stampede::client
