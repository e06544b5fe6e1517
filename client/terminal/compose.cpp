#include "client/terminal/compose.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <optional>
#include <utility>

#include "client/core/render/menu_layout.hpp"
#include "client/terminal/block_sprites.hpp"
#include "client/terminal/compose_coaching.hpp"
#include "common/art/font.hpp"
#include "common/util/text.hpp"

namespace stampede::terminal {
namespace {

using client::Standing;
using client::TextStyle;

constexpr int banner_rows = 5;
constexpr int runner_rows = 3;
constexpr std::size_t max_standing_rows = 4;

void write_centred(Grid& grid, int row, const std::string& text, CellColour colour, bool inverse = false) {
    const std::string truncated = truncate_to_width(text, grid.get_column_count());
    grid.write_text((grid.get_column_count() - get_display_width(truncated)) / 2, row, truncated, colour,
                    inverse);
}

void write_right_aligned(Grid& grid, int row, const std::string& text,
                         CellColour colour = CellColour::black) {
    grid.write_text(grid.get_column_count() - 1 - get_display_width(text), row, text, colour);
}

void clear_area(Grid& grid, int column, int top, int columns, int rows) {
    for (int row = top; row < top + rows; ++row)
        grid.write_text(column, row, std::string(static_cast<std::size_t>(columns), ' '));
}

void compose_banner(Grid& grid, const std::string& text, int top) {
    if (text.empty()) return;
    const art::Bitmap bitmap = art::rasterise_text(text);
    const int left = (grid.get_column_count() - bitmap.get_width()) / 2;
    clear_area(grid, left - 1, top, bitmap.get_width() + 2, banner_rows - 1);
    for (int row = 0; row < bitmap.get_height(); ++row) {
        for (int column = 0; column < 2 * bitmap.get_width(); ++column) {
            if (bitmap.at(column / 2, row) == art::Bitmap::foreground)
                grid.set_quadrant(2 * left + column, 2 * top + row, CellColour::black);
        }
    }
}

void compose_qr_code(Grid& grid, const QrCode& code, int left) {
    const int row_count = (code.get_size() + 1) / 2;
    const int top = (grid.get_row_count() - 1 - row_count) / 2;
    clear_area(grid, left, top, code.get_size(), row_count);
    for (int row = 0; row < code.get_size(); ++row) {
        for (int column = 0; column < 2 * code.get_size(); ++column) {
            if (code.is_dark(column / 2, row))
                grid.set_quadrant(2 * left + column, 2 * top + row, CellColour::black);
        }
    }
}

void compose_menu(Grid& grid, const client::MenuLayout& layout, int left, int top) {
    constexpr std::array colours{CellColour::black, CellColour::blue, CellColour::red, CellColour::black};
    clear_area(grid, left - 1, top, layout.columns + 2, layout.rows);
    for (const client::MenuLayout::Text& text : layout.texts) {
        grid.write_text(left + text.column, top + text.row, text.text,
                        colours.at(std::to_underlying(text.style)), text.style == TextStyle::selected);
    }
    for (const client::MenuLayout::Key& key : layout.keys)
        grid.write_text(left + key.column, top + key.row, std::format("{:2}", get_hat_symbol(key.appearance)),
                        get_runner_colour(key.appearance), true);
    if (const auto& button = layout.primary_button) {
        const CellColour colour = button->is_selected ? CellColour::red : CellColour::grey;
        for (int column = left; column < left + layout.columns; ++column) {
            grid.write_text(column, top + button->row, "▄", colour);
            grid.write_text(column, top + button->row + 2, "▀", colour);
        }
        grid.write_text(left, top + button->row + 1, std::format("{:^{}}", button->label, layout.columns),
                        CellColour::red, button->is_selected);
    }
}

void compose_progress_bar(Grid& grid, int row, double progress) {
    const int length = grid.get_column_count() - 2;
    for (int column = 0; column < length; ++column) {
        const bool is_filled = column < progress * length;
        grid.write_text(1 + column, row, is_filled ? "━" : "─",
                        is_filled ? CellColour::black : CellColour::grey);
    }
}

void compose_standings(Grid& grid, const std::vector<Standing>& standings) {
    const auto focused = std::ranges::find(standings, true, &Standing::is_focused);
    compose_progress_bar(grid, 0, focused->progress);
    const auto draw_marker = [&](const Standing& standing, const char* symbol, CellColour colour) {
        grid.write_text(1 + static_cast<int>(standing.progress * (grid.get_column_count() - 3)), 0, symbol,
                        colour);
    };
    for (const Standing& rival : standings) draw_marker(rival, "•", get_runner_colour(rival.appearance));
    draw_marker(*focused, "█", CellColour::black);

    const std::size_t row_count = std::min(standings.size(), max_standing_rows);
    for (std::size_t row = 0; row < row_count; ++row) {
        const Standing& standing =
            row + 1 == row_count && focused - standings.begin() >= static_cast<std::ptrdiff_t>(row_count)
                ? *focused
                : standings[row];
        const int screen_row = 1 + static_cast<int>(row);
        grid.write_text(0, screen_row,
                        std::format("{:>2} {}", standing.place, truncate_to_width(standing.name, 14)),
                        standing.is_focused ? CellColour::black : get_runner_colour(standing.appearance),
                        standing.is_focused);
        grid.write_text(18, screen_row, standing.gap);
    }
}

CellColour get_callout_colour(const client::Callout& callout) {
    return callout.is_gain ? CellColour::cyan : CellColour::red;
}

/// Draws the boost meter and then the callouts, from `column`.
void compose_run_status(Grid& grid, const client::View& view, int column, int row) {
    const client::Scene& scene = view.scene;
    if (scene.max_boost > 0) {
        grid.write_text(column, row, "BOOST");
        column += 6;
        for (int level = 1; level <= scene.max_boost; ++level, column += 2) {
            const int boost = scene.focused_runner.boost;
            grid.write_text(column, row, level <= boost ? "█▌" : "··",
                            level <= boost ? get_boost_colour(boost, scene.max_boost) : CellColour::black);
        }
        ++column;
    }
    for (const auto& callout : {view.hud.run_callout, view.hud.place_callout}) {
        if (!callout) continue;
        grid.write_text(column, row, " " + callout->text + " ", get_callout_colour(*callout), true);
        column += get_display_width(callout->text) + 3;
    }
}

void compose_photo_finish(Grid& grid, const client::PhotoFinish& photo, int top) {
    constexpr int width = 60;
    constexpr int height = 11;
    const int left = (grid.get_column_count() - width) / 2;
    const int line_column = left + width / 2 + 6;
    clear_area(grid, left, top, width, height);
    grid.write_text(left, top, std::format("{:^{}}", "PHOTO FINISH", width), CellColour::black, true);
    for (int row = top + 1; row < top + height - 1; ++row) grid.write_text(line_column, row, "▚▚");
    const int runner_left = 2 * line_column - get_block_bitmap(art::Sprite::stand).get_width();
    // Magnified, and rounded up so that any gap is visible.
    const int gap = std::min(static_cast<int>(std::ceil(photo.gap / 2)), width / 2);
    compose_runner(grid, {.appearance = photo.ahead}, runner_left, 2 * (top + 5),
                   get_runner_colour(photo.ahead));
    compose_runner(grid, {.appearance = photo.behind}, runner_left - gap, 2 * (top + 9),
                   get_runner_colour(photo.behind));
    write_centred(grid, top + height - 1, std::format(" {} · {} ", photo.verdict, photo.margin),
                  CellColour::black, true);
}

void compose_hud(Grid& grid, const client::Hud& hud, int ground_row) {
    if (!hud.standings.empty()) compose_standings(grid, hud.standings);
    if (hud.pace) {
        if (hud.standings.empty()) compose_progress_bar(grid, 0, hud.pace->progress);
        if (hud.standings.empty()) compose_bar_marks(grid, hud.pace->marks, 0, "┼", CellColour::black);
        compose_pace_lines(grid, *hud.pace, hud.standings.empty() ? 1 : 30, 1);
    }
    int row = hud.standings.empty() && !hud.pace ? 0 : 1;
    // The score has a fixed width, so that the line does not shift while it blinks.
    const bool has_status = !hud.status.empty();
    write_right_aligned(grid, row,
                        has_status ? std::format("{}  {:5}", hud.best_result, hud.score) : hud.best_result);
    for (const std::string& result : hud.recent_results)
        write_right_aligned(grid, ++row, result, CellColour::blue);

    if (hud.playback_progress) compose_progress_bar(grid, ground_row + 2, *hud.playback_progress);
    compose_bar_marks(grid, hud.crash_marks, ground_row + 2, "×", CellColour::red);
    if (hud.keys) {
        grid.write_text(1, ground_row + 3, " JUMP ", CellColour::black, hud.keys->jump);
        grid.write_text(8, ground_row + 3, " DUCK ", CellColour::black, hud.keys->duck);
    }
    write_right_aligned(grid, ground_row + 3, hud.status, CellColour::blue);
    row = 7;
    for (const std::string& line : hud.chat) write_right_aligned(grid, row++, line);
}

}  // namespace

Grid compose_frame(const client::View& view, int columns, int rows) {
    Grid grid(columns, rows);
    if (columns < min_columns || rows < min_rows) {
        int row = 0;
        const auto message = std::format("Stampede needs {} x {}. This terminal is {} x {}.", min_columns,
                                         min_rows, columns, rows);
        for (const std::string& line : wrap_text(message, columns)) grid.write_text(0, row++, line);
        return grid;
    }

    // The 4 rows below `ground_row` hold the ground, the name tags or timeline, the status and the hint.
    const int ground_row = std::min(rows, (rows + min_rows) / 2 + 2) - 5;
    compose_scene(grid, view.scene, ground_row);
    compose_hud(grid, view.hud, ground_row);
    compose_run_status(grid, view, view.hud.keys ? 16 : 1, ground_row + 3);

    const int banner_height =
        (view.hud.banner.empty() ? 0 : banner_rows) + (view.gap_chart ? gap_chart_rows : 0);
    constexpr int min_menu_columns = 36;
    auto qr_code = view.menu.and_then(client::make_qr_code);
    if (qr_code &&
        (qr_code->get_size() > 2 * (rows - 2) || columns - 4 - qr_code->get_size() < min_menu_columns))
        qr_code.reset();
    const int qr_columns = qr_code ? qr_code->get_size() : 0;
    const std::optional<client::MenuLayout> layout = view.menu.transform([&](const client::MenuModel& menu) {
        return client::lay_out_menu(menu, columns - 4 - qr_columns, rows - 2 - banner_height);
    });
    const int block_height = banner_height + (layout ? layout->rows : 0);
    const int top =
        std::max(((block_height + 4 <= ground_row ? ground_row : rows - 2) - block_height) / 2, 0);
    // A menu that overlaps the runners' rows would hide them partly, so those rows are cleared.
    if (layout && top + block_height > ground_row + 1 - runner_rows)
        clear_area(grid, 0, ground_row - runner_rows, columns, runner_rows + 1);
    compose_banner(grid, view.hud.banner, top);
    if (view.gap_chart) compose_gap_chart(grid, *view.gap_chart, top);
    if (layout) {
        const int left = (columns - layout->columns - qr_columns) / 2;
        compose_menu(grid, *layout, left, top + banner_height);
        if (qr_code) compose_qr_code(grid, *qr_code, left + layout->columns + 1);
    } else {
        write_centred(grid, 5, view.hud.caption, CellColour::red);
    }

    if (view.hud.photo_finish) compose_photo_finish(grid, *view.hud.photo_finish, ground_row - 14);

    write_centred(grid, rows - 1, view.hint, CellColour::blue);
    const auto lines = wrap_text(view.notice, columns - 2);
    int row = rows - static_cast<int>(lines.size());
    for (const std::string& line : lines) {
        grid.write_text(0, row, std::string(static_cast<std::size_t>(columns), ' '), CellColour::red, true);
        write_centred(grid, row++, line, CellColour::red, true);
    }
    return grid;
}

}  // namespace stampede::terminal
