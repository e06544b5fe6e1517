#include "client/core/render/frame_painter.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "client/core/render/coaching_painter.hpp"
#include "client/core/render/effect_painter.hpp"
#include "client/core/render/hud_painter.hpp"
#include "client/core/render/menu_painter.hpp"
#include "client/core/render/result_painter.hpp"
#include "client/core/render/scene_painter.hpp"
#include "client/core/render/watch_painter.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

/// The total margin around a menu on each axis.
constexpr int menu_margin_columns = 2;
constexpr int menu_margin_rows = 2;
constexpr int min_menu_columns = 20;
/// A window of fewer lines gives all of them to a menu, and omits the podium above it.
constexpr int min_podium_window_rows = 22;

/// Screen pixels per font pixel: as large as the window allows.
int get_banner_size(const Canvas& canvas, const std::string& text) {
    const int max_size =
        (canvas.width - 8 * canvas.unit) / (std::max(get_display_width(text), 1) * art::glyph_advance);
    return std::max(std::min({max_size, canvas.height / 60, 6 * canvas.unit}), 1);
}

void paint_banner(Canvas& canvas, const std::string& text, int top) {
    const int size = get_banner_size(canvas, text);
    const std::size_t first_quad = canvas.draw_list.quads.size();
    canvas.draw_outlined_text(text, canvas.width / 2, top, canvas.palette.accent, Align::centre, size);
    // The top 3 rows of each glyph are painted again, in a lighter colour.
    for (std::size_t index = first_quad, end = canvas.draw_list.quads.size(); index < end; ++index) {
        auto [area, source, colour] = canvas.draw_list.quads[index];
        if (colour != canvas.palette.accent) continue;
        source.height = 3;
        area.height = 3 * size;
        canvas.draw_mask(source, area, canvas.palette.foreground);
    }
}

void paint_notice(Canvas& canvas, const std::string& notice) {
    const auto lines = wrap_text(notice, canvas.width / canvas.get_cell_width() - 4);
    if (lines.empty()) return;
    const int height = static_cast<int>(lines.size()) * canvas.get_line_height() + 6 * canvas.unit;
    canvas.fill_rect({0, canvas.height - height, canvas.width, height}, canvas.palette.accent);
    int top = canvas.height - height + 5 * canvas.unit;
    for (const std::string& line : lines)
        canvas.draw_text(line, canvas.width / 2, std::exchange(top, top + canvas.get_line_height()),
                         canvas.palette.ink, Align::centre);
}

/// The y coordinate of a block `block_height` pixels high: centred above the track if it fits there, and
/// otherwise in the window.
int get_block_top(const Canvas& canvas, const Viewport& viewport, int block_height) {
    const int line_height = canvas.get_line_height();
    if (block_height < viewport.track_y - 2 * line_height) return (viewport.track_y - block_height) / 2;
    return std::max((canvas.height - get_hint_line_count(canvas) * line_height - block_height) / 2, 0);
}

/// Without `has_controls` it omits the menu and the back button.
Frame paint_view(Canvas canvas, const View& view, bool has_controls) {
    if (view.watch) {
        paint_watch(canvas, view);
        return {std::move(canvas.draw_list)};
    }
    const int width = canvas.width;
    const int height = canvas.height;
    const Viewport viewport(canvas, view.scene);
    Frame frame;

    // The banner, the podium and the menu are stacked, and positioned as one block.
    const int line_height = canvas.get_line_height();
    const int padding = menu_padding_units * canvas.unit;
    const bool has_podium = !view.podium.empty() && height / line_height >= min_podium_window_rows;
    const int header_height =
        (view.hud.banner.empty() ? 0 : 10 * get_banner_size(canvas, view.hud.banner) + padding) +
        (has_podium ? podium_rows * line_height + padding : 0) +
        (view.gap_chart ? get_gap_chart_height(canvas) + 2 * padding : 0);
    const MenuModel* const menu = has_controls && view.menu ? &*view.menu : nullptr;
    const auto qr_code = menu != nullptr ? make_qr_code(*menu) : std::nullopt;
    const int qr_width = qr_code ? get_qr_code_width(canvas, *qr_code) + padding : 0;
    std::optional<MenuLayout> layout;
    if (menu != nullptr) {
        layout = lay_out_menu(
            *menu,
            std::max((width - qr_width) / canvas.get_cell_width() - menu_margin_columns, min_menu_columns),
            (height - header_height) / line_height - menu_margin_rows - get_hint_line_count(canvas));
    }
    const int top =
        get_block_top(canvas, viewport, header_height + (layout ? layout->rows * line_height : 0));
    const std::optional<Rect> area = layout.transform([&](const MenuLayout& cells) {
        const int menu_width = cells.columns * canvas.get_cell_width();
        return Rect{(width - menu_width - qr_width) / 2, top + header_height, menu_width,
                    cells.rows * line_height};
    });

    paint_scene(canvas, viewport, view.scene,
                area.transform([&](const Rect& content) { return content.inflate_by(padding); }));
    paint_scene_transition(canvas, view.scene_transition);
    frame.timeline = paint_hud(canvas, viewport, view);
    if (has_controls && !area) frame.back_button = paint_back_button(canvas);
    paint_hint(canvas, view.hint);
    paint_banner(canvas, view.hud.banner, top);
    paint_foreground(canvas, viewport, view.scene);

    // A new menu slides in sideways, so that each item is in its hit area's row throughout.
    const int slide =
        round_to_pixel(view.menu_transition * view.menu_transition * 4 * canvas.get_cell_width());
    if (view.hud.photo_finish) paint_photo_finish(canvas, *view.hud.photo_finish, viewport.ground_y / 2);
    if (has_podium) paint_podium(canvas, view.podium, top + header_height - padding);
    if (view.gap_chart) paint_gap_chart(canvas, *view.gap_chart, top);
    if (area) {
        paint_menu(canvas, *layout, {area->x + slide, area->y, area->width, area->height});
        if (qr_code)
            paint_qr_code(canvas, *qr_code, area->get_right() + slide + 2 * padding, area->y - padding);
        for (const MenuLayout::HitTarget& target : layout->hit_targets)
            frame.hit_targets.emplace_back(get_hit_area(canvas, target, *area), target);
    }
    paint_notice(canvas, view.notice);
    frame.draw_list = std::move(canvas.draw_list);
    return frame;
}

}  // namespace

Frame paint_frame(const View& view, int width, int height, TextShaper shape_text) {
    return paint_view(Canvas(width, height, shape_text), view, true);
}

DrawList paint_without_controls(const View& view, int width, int height, double pixel_ratio,
                                TextShaper shape_text) {
    // The browser's canvas shrinks beside a menu, but its text must stay legible.
    constexpr double min_unit_css_pixels = 1.3;
    const auto min_unit = static_cast<int>(std::ceil(min_unit_css_pixels * pixel_ratio));
    return paint_view(Canvas(width, height, shape_text, min_unit), view, false).draw_list;
}

}  // namespace stampede::client
