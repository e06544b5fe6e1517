#include "client/core/render/watch_table.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <string>
#include <utility>

#include "common/util/text.hpp"

namespace stampede::client {
namespace {

/// In font pixels.
constexpr int watch_row_height = 12;
/// A name is cut to this many cells before the text gets smaller, and to the second figure before rows are
/// paged.
constexpr int preferred_name_cells = 12;
constexpr int min_name_cells = 8;

/// The widths of a row's fields, in font pixels and with their spacing.
struct WatchFields {
    int place = 0;
    int change = 0;
    int head = 15;
    int gain = 0;
    int value = 0;
    int name_cells = 0;

    [[nodiscard]] int get_width(int cells) const {
        return 3 + place + change + head + cells * art::glyph_advance + gain + value + 5;
    }
};

struct WatchGrid {
    int size = 1;
    int column_count = 1;
    int row_count = 1;

    [[nodiscard]] int get_capacity() const { return column_count * row_count; }
};

std::string format_place_change(int change) {
    return change == 0 ? "" : std::format("{}{}", change > 0 ? "↑" : "↓", std::abs(change));
}

WatchFields measure_fields(std::span<const WatchView::Row> rows, int value_cells) {
    WatchFields fields{.value = value_cells == 0 ? 0 : value_cells * art::glyph_advance + 2};
    const auto widen = [](int& width, const std::string& text) {
        if (!text.empty()) width = std::max(width, get_display_width(text) * art::glyph_advance + 2);
    };
    for (const WatchView::Row& row : rows) {
        if (row.place != 0) widen(fields.place, std::to_string(rows.size()));
        if (row.place != 0) widen(fields.place, std::to_string(row.place));
        widen(fields.change, format_place_change(row.place_change));
        if (!row.gain.empty()) widen(fields.gain, row.gain + " ");
        if (value_cells == 0) widen(fields.value, row.value);
        fields.name_cells = std::max(fields.name_cells, get_display_width(row.name));
    }
    return fields;
}

WatchGrid choose_grid(const Rect& area, const WatchFields& fields, int item_count,
                      const WatchTableStyle& style) {
    const auto make_grid = [&](int size, int name_cells) {
        return WatchGrid{
            size,
            std::max(area.width / (size * fields.get_width(std::min(fields.name_cells, name_cells))), 1),
            std::max(area.height / (size * watch_row_height), 1)};
    };
    WatchGrid grid = make_grid(style.max_size, preferred_name_cells);
    while (grid.size > style.min_size &&
           (grid.get_capacity() < item_count || grid.size * fields.get_width(fields.name_cells) > area.width))
        grid = make_grid(grid.size - 1, preferred_name_cells);
    if (const WatchGrid narrow_grid = make_grid(grid.size, min_name_cells);
        grid.get_capacity() < item_count && narrow_grid.get_capacity() >= item_count)
        grid = narrow_grid;
    if (grid.get_capacity() < item_count) return grid;
    grid.column_count = (item_count + grid.row_count - 1) / grid.row_count;
    grid.row_count = (item_count + grid.column_count - 1) / grid.column_count;
    return grid;
}

Colour get_tone_colour(const Palette& palette, WatchView::Row::Tone tone) {
    switch (tone) {
        case WatchView::Row::Tone::normal: break;
        case WatchView::Row::Tone::good: return palette.gain;
        case WatchView::Row::Tone::at_risk: return palette.loss;
        case WatchView::Row::Tone::out: return palette.muted;
    }
    return palette.foreground;
}

void paint_watch_row(Canvas& canvas, const Rect& area, const WatchView::Row& row, const WatchFields& fields,
                     int size) {
    const Palette& palette = canvas.palette;
    const Colour colour = get_tone_colour(palette, row.tone);
    const int top = area.y + 2 * size;
    canvas.fill_rect({area.x, area.y, area.width - 3 * size, area.height - size}, palette.panel);
    int x = area.x + (3 + fields.place) * size;
    if (row.place != 0)
        canvas.draw_text(std::to_string(row.place), x - 3 * size, top,
                         row.place <= 3 ? palette.accent : palette.muted, Align::right, size);
    canvas.draw_text(format_place_change(row.place_change), x, top,
                     row.place_change > 0 ? palette.gain : palette.loss, Align::left, size);
    x += fields.change * size;
    paint_runner_head(canvas, row.appearance, x, top, size);
    const int right = area.get_right() - 5 * size;
    const int value_width = std::max(fields.value, get_display_width(row.value) * art::glyph_advance + 2);
    const int name_cells =
        ((right - x) / size - fields.head - fields.gain - (row.value.empty() ? fields.value : value_width)) /
        art::glyph_advance;
    canvas.draw_text(truncate_to_width(row.name, std::max(name_cells, 1)), x + fields.head * size, top,
                     colour, Align::left, size);
    canvas.draw_text(row.gain, right - (fields.value + art::glyph_advance) * size, top, palette.muted,
                     Align::right, size);
    canvas.draw_text(row.value, right, top,
                     row.tone == WatchView::Row::Tone::normal ? palette.accent : colour, Align::right, size);
}

}  // namespace

void paint_runner_head(Canvas& canvas, art::Appearance appearance, int x, int top, int size) {
    const int unit = std::exchange(canvas.unit, size);
    canvas.draw_colour_key(appearance, x, top);
    canvas.unit = unit;
}

void paint_watch_table(Canvas& canvas, const Rect& area, std::span<const WatchView::Row> rows,
                       const WatchTableStyle& style) {
    if (rows.empty()) return;
    const auto item_count = static_cast<int>(rows.size());
    const WatchFields fields = measure_fields(rows, style.value_cells);
    const WatchGrid grid = choose_grid(area, fields, item_count, style);
    const int column_width =
        std::min(area.width / grid.column_count, grid.size * fields.get_width(max_name_length + 6));
    const int left = area.x + (area.width - column_width * grid.column_count + 3 * grid.size) / 2;
    const int row_height = watch_row_height * grid.size;

    const bool is_paged = item_count > grid.get_capacity();
    const int fixed_count = is_paged ? grid.column_count / 2 * grid.row_count : item_count;
    const int page_size = std::max(grid.get_capacity() - fixed_count, 1);
    const int page_count = std::max((item_count - fixed_count + page_size - 1) / page_size, 1);
    const int page_offset =
        std::min(style.page_counter % page_count * page_size, std::max(item_count - grid.get_capacity(), 0));
    const double movement = is_paged ? 0 : style.movement * style.movement * (3 - 2 * style.movement);
    // From the last, so that a row that moves up passes over those that it overtakes.
    for (int slot = grid.get_capacity() - 1; slot >= 0; --slot) {
        const int index = slot < fixed_count ? slot : slot + page_offset;
        if (index >= item_count) continue;
        const WatchView::Row& row = rows[static_cast<std::size_t>(index)];
        const int previous_slot = std::clamp(slot + row.place_change, 0, item_count - 1);
        const auto blend = [movement](int current, int previous) {
            return round_to_pixel(std::lerp(current, previous, movement));
        };
        paint_watch_row(
            canvas,
            {left +
                 blend(slot / grid.row_count * column_width, previous_slot / grid.row_count * column_width),
             area.y + blend(slot % grid.row_count * row_height, previous_slot % grid.row_count * row_height),
             column_width, row_height},
            row, fields, grid.size);
    }
}

}  // namespace stampede::client
