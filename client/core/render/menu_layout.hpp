// Lays out a menu on a grid of character cells, for the window and the terminal alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/core/ui/menu_model.hpp"
#include "common/util/qr_code.hpp"

namespace stampede::client {

enum class TextStyle : std::uint8_t { normal, muted, accent, selected };

/// Positions and sizes are in cells, relative to the menu's top-left corner.
struct MenuLayout {
    struct Text {
        int column = 0;
        int row = 0;
        std::string text;
        TextStyle style = TextStyle::normal;
    };

    /// A runner's colour key, 2 cells wide.
    struct Key {
        int column = 0;
        int row = 0;
        art::Appearance appearance;
    };

    /// The primary item, which spans the menu's width and `row_count` rows.
    struct PrimaryButton {
        static constexpr int row_count = 3;

        int row = 0;
        std::string label;
        bool is_selected = false;
    };

    /// A clickable area.
    struct HitTarget {
        int column = 0;
        int row = 0;
        int width = 0;
        /// Empty for an arrow that moves the table by `step` pages.
        std::optional<std::size_t> item_index;
        /// The number of values by which a click moves a choice; 0 activates the item.
        int step = 0;
        int height = 1;
    };

    int columns = 0;
    int rows = 0;
    /// In drawing order.
    std::vector<Text> texts;
    std::vector<Key> keys;
    std::optional<PrimaryButton> primary_button;
    /// Where two overlap, the later one takes precedence.
    std::vector<HitTarget> hit_targets;
};

/// Fits `menu` into `max_columns` by `max_rows` by paging its table and scrolling its items. It keeps at
/// least 3 rows of each, even if the result then exceeds `max_rows`.
MenuLayout lay_out_menu(const MenuModel& menu, int max_columns, int max_rows);

/// The QR code to display beside `menu`, if it has one.
std::optional<QrCode> make_qr_code(const MenuModel& menu);

}  // namespace stampede::client
