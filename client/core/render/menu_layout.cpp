#include "client/core/render/menu_layout.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "common/util/assert.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr int max_footer_lines = 4;
/// For the table, and for the items.
constexpr int min_section_rows = 3;

/// Drops code points from the start of `text` until it fits `width` cells, so that the cursor stays visible.
std::string truncate_start(const std::string& text, int width) {
    std::u32string code_points = to_utf32(text);
    int excess = get_display_width(text) - width;
    while (excess > 0) {
        excess -= get_display_width(to_utf8(code_points.substr(0, 1)));
        code_points.erase(0, 1);
    }
    return to_utf8(code_points);
}

/// Each public `add_` function appends rows below the existing ones.
class MenuLayoutBuilder {
public:
    explicit MenuLayoutBuilder(int columns) : layout_{.columns = columns} {}

    void add_centred_line(const std::string& text, TextStyle style) {
        const std::string truncated = truncate_to_width(text, layout_.columns);
        write_text((layout_.columns - get_display_width(truncated)) / 2, truncated, style);
        ++layout_.rows;
    }

    void add_line(const std::string& text, TextStyle style) {
        write_text(1, truncate_to_width(text, layout_.columns - 2), style);
        ++layout_.rows;
    }

    void add_blank_line() { ++layout_.rows; }

    /// A table of more than `max_rows` rows is split into pages. A page that lacks the highlighted row shows
    /// it in an extra row.
    void add_table(const std::vector<MenuModel::Row>& table, int max_rows, int requested_page) {
        if (table.empty()) return;
        const bool has_keys =
            std::ranges::any_of(table, [](const auto& row) { return row.appearance.has_value(); });
        const auto row_count = static_cast<int>(table.size());
        if (row_count <= max_rows) {
            for (const MenuModel::Row& row : table) add_table_row(row, has_keys);
            return add_blank_line();
        }
        const auto highlighted = std::ranges::find(table, true, &MenuModel::Row::is_highlighted);
        const int page_size = max_rows - (highlighted == table.end() ? 0 : 1);
        const int page_count = (row_count + page_size - 1) / page_size;
        const int first = (requested_page % page_count + page_count) % page_count * page_size;
        const int end = std::min(first + page_size, row_count);
        const int footer_row = layout_.rows + max_rows;
        for (auto row = table.begin(); row != table.end(); ++row) {
            if (row == highlighted || (row >= table.begin() + first && row < table.begin() + end))
                add_table_row(*row, has_keys);
        }
        layout_.rows = footer_row;
        const std::string footer = std::format("← {}-{} of {} →", first + 1, end, row_count);
        const int half_width = layout_.columns / 2;
        add_hit_target(0, half_width, std::nullopt, -1);
        add_hit_target(half_width, layout_.columns - half_width, std::nullopt, 1);
        add_centred_line(footer, TextStyle::muted);
    }

    /// Centres the selection in `max_rows` rows. An ellipsis marks each end at which items are hidden.
    void add_items(const std::vector<MenuModel::Item>& items, std::size_t selected_index, int max_rows) {
        const auto item_count = static_cast<int>(items.size());
        const int visible_count = std::min(item_count, max_rows);
        const int first =
            std::clamp(static_cast<int>(selected_index) - visible_count / 2, 0, item_count - visible_count);
        const int last = first + visible_count - 1;
        for (int position = first; position <= last; ++position) {
            const auto index = static_cast<std::size_t>(position);
            if ((position == first && first > 0) || (position == last && last + 1 < item_count)) {
                add_line("…", TextStyle::muted);
            } else {
                add_item(items[index], index, index == selected_index);
            }
        }
    }

    [[nodiscard]] int get_row_count() const { return layout_.rows; }
    MenuLayout take_layout() { return std::move(layout_); }

private:
    void add_table_row(const MenuModel::Row& row, bool has_keys) {
        constexpr int key_column = 6;
        const int name_column = key_column + (has_keys ? 3 : 0);
        const TextStyle style = row.is_highlighted ? TextStyle::accent : TextStyle::normal;
        const std::string detail = truncate_to_width(row.detail, layout_.columns / 2);
        const int name_width = layout_.columns - name_column - 2 - get_display_width(detail);
        write_text(key_column - 1 - get_display_width(row.place), row.place, style);
        if (row.appearance) layout_.keys.push_back({key_column, layout_.rows, *row.appearance});
        write_text(name_column, truncate_to_width(row.name, name_width), style);
        write_right_aligned(detail, style);
        ++layout_.rows;
    }

    void add_item(const MenuModel::Item& item, std::size_t index, bool is_selected) {
        if (item.is_primary) return add_primary_button(item, index, is_selected);
        const TextStyle style = is_selected ? TextStyle::selected : TextStyle::normal;
        if (is_selected) write_text(0, std::string(static_cast<std::size_t>(layout_.columns), ' '), style);
        add_hit_target(0, layout_.columns, index, 0);
        // The buttons below a primary button are centred, as its label is.
        if (layout_.primary_button && item.kind == MenuItemKind::button && item.value.empty())
            return add_centred_line(item.label, style);
        write_text(1, truncate_to_width(item.label, layout_.columns - 2), style);
        const int value_width = std::max(layout_.columns - 4 - get_display_width(item.label), 1);
        if (!item.options.empty()) {
            write_options(item, index, style);
        } else if (item.kind == MenuItemKind::choice || item.kind == MenuItemKind::toggle) {
            const std::string text = std::format("← {} →", truncate_to_width(item.value, value_width - 4));
            add_hit_target(write_right_aligned(text, style) - 1, 3, index, -1);
        } else if (item.kind == MenuItemKind::text_field) {
            const char* const cursor = is_selected || item.value.empty() ? "_" : "";
            write_right_aligned(truncate_start(item.value + cursor, value_width), style);
        } else {
            write_right_aligned(truncate_to_width(item.value, value_width),
                                is_selected ? style : TextStyle::muted);
        }
        ++layout_.rows;
    }

    void add_primary_button(const MenuModel::Item& item, std::size_t index, bool is_selected) {
        constexpr int row_count = MenuLayout::PrimaryButton::row_count;
        layout_.primary_button = {layout_.rows, item.label, is_selected};
        layout_.hit_targets.push_back({0, layout_.rows, layout_.columns, index, 0, row_count});
        layout_.rows += row_count;
    }

    /// For example: ← RELAXED [ STANDARD ] BRUTAL CLASSIC →. If they do not all fit, only the value is shown.
    void write_options(const MenuModel::Item& item, std::size_t index, TextStyle style) {
        std::vector<std::pair<std::string, int>> segments{{"←", -1}};
        auto offset = static_cast<int>(item.options.begin() - std::ranges::find(item.options, item.value));
        const bool fits_all =
            get_display_width("← [ " + join_text(item.options, " ") + " ] →") <= layout_.columns;
        for (const std::string& option : item.options) {
            if (fits_all || offset == 0)
                segments.emplace_back(offset == 0 ? std::format("[ {} ]", option) : option, offset);
            ++offset;
        }
        segments.emplace_back("→", 1);
        int width = -1;
        for (const std::string& text : segments | std::views::keys) width += get_display_width(text) + 1;
        int column = (layout_.columns - width) / 2;
        for (const auto& [text, step] : segments) {
            write_text(column, text, style == TextStyle::normal && step == 0 ? TextStyle::accent : style);
            if (step != 0) add_hit_target(column, get_display_width(text), index, step);
            column += get_display_width(text) + 1;
        }
    }

    void write_text(int column, std::string text, TextStyle style) {
        if (!text.empty()) layout_.texts.push_back({column, layout_.rows, std::move(text), style});
    }

    /// Returns the first column of `text`.
    int write_right_aligned(const std::string& text, TextStyle style) {
        const int column = layout_.columns - 1 - get_display_width(text);
        write_text(column, text, style);
        return column;
    }

    void add_hit_target(int column, int width, std::optional<std::size_t> item_index, int step) {
        layout_.hit_targets.push_back({column, layout_.rows, width, item_index, step});
    }

    MenuLayout layout_;
};

}  // namespace

std::optional<QrCode> make_qr_code(const MenuModel& menu) {
    if (!menu.invitation || !menu.invitation->has_qr_code) return std::nullopt;
    return QrCode(menu.invitation->url);
}

MenuLayout lay_out_menu(const MenuModel& menu, int max_columns, int max_rows) {
    STAMPEDE_ASSERT(menu.selected_index < menu.items.size());
    const int width = std::min(menu.width, max_columns);
    MenuLayoutBuilder builder(width);
    if (!menu.title.empty()) builder.add_centred_line(menu.title, TextStyle::accent);
    if (menu.invitation) {
        for (const std::string& line : wrap_text("Invite: " + menu.invitation->url, width - 2))
            builder.add_centred_line(line, TextStyle::accent);
    }
    for (const std::string& paragraph : menu.paragraphs) {
        for (const std::string& line : wrap_text(paragraph, width - 2))
            builder.add_centred_line(line, TextStyle::normal);
    }
    if (builder.get_row_count() > 0) builder.add_blank_line();

    const bool has_help =
        std::ranges::any_of(menu.items, [](const MenuModel::Item& item) { return !item.help.empty(); });
    const int footer_lines = std::min(static_cast<int>(menu.footer.size()), max_footer_lines);
    const int extra_primary_rows = std::ranges::contains(menu.items, true, &MenuModel::Item::is_primary)
                                       ? MenuLayout::PrimaryButton::row_count - 1
                                       : 0;
    const int items_end_row =
        max_rows - extra_primary_rows - (has_help ? 1 : 0) - (footer_lines > 0 ? footer_lines + 1 : 0);
    // The items have priority; the table and the blank line after it get the remaining rows.
    const int table_rows = items_end_row - builder.get_row_count() - static_cast<int>(menu.items.size()) - 1;
    builder.add_table(menu.table, std::max(table_rows, min_section_rows), menu.table_page);
    builder.add_items(menu.items, menu.selected_index,
                      std::max(items_end_row - builder.get_row_count(), min_section_rows));

    if (has_help) builder.add_centred_line(menu.items[menu.selected_index].help, TextStyle::muted);
    if (footer_lines > 0) builder.add_blank_line();
    for (const std::string& line : menu.footer | std::views::drop(std::ssize(menu.footer) - footer_lines))
        builder.add_line(line, TextStyle::muted);
    return builder.take_layout();
}

}  // namespace stampede::client
