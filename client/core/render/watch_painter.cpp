#include "client/core/render/watch_painter.hpp"

#include <algorithm>
#include <functional>
#include <ranges>
#include <span>
#include <string>
#include <utility>

#include "client/core/render/result_painter.hpp"
#include "client/core/render/scene_painter.hpp"
#include "client/core/render/watch_table.hpp"
#include "client/core/ui/race_presenter.hpp"
#include "common/util/qr_code.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

/// Lengths are in units of the smallest text's font pixel, of which a 16:9 screen has 480 by 270.
class WatchPainter {
public:
    WatchPainter(Canvas& canvas, const View& view)
        : canvas_(canvas),
          view_(view),
          watch_(*view.watch),
          unit_(
              std::max(std::min(canvas.width / (canvas.is_portrait() ? 240 : 480), canvas.height / 270), 1)),
          free_area_{4 * unit_, 0, canvas.width - 8 * unit_, canvas.height - 2 * unit_} {}

    void paint_all() {
        canvas_.draw_list.background = canvas_.palette.ink;
        switch (watch_.stage) {
            case WatchView::Stage::entry: paint_entry(); break;
            case WatchView::Stage::race: paint_race(); break;
            case WatchView::Stage::results: paint_results(); break;
            case WatchView::Stage::podium: paint_final_podium(); break;
        }
        paint_connection_notice();
    }

private:
    /// Removes a strip of `height` pixels from the top of the free area, and returns it.
    Rect take_top(int height) {
        const Rect strip{free_area_.x, free_area_.y, free_area_.width, height};
        free_area_.y += height;
        free_area_.height -= height;
        return strip;
    }

    /// Paints one line in the middle of `area`, as large as fits.
    void paint_line(const std::string& text, const Rect& area, Colour colour, Align align = Align::centre) {
        const int cell_count = std::max(get_display_width(text), 1);
        const int size =
            std::max(std::min(area.height / 11, area.width / (cell_count * art::glyph_advance)), unit_);
        canvas_.draw_text(truncate_to_width(text, std::max(area.width / (size * art::glyph_advance), 1)),
                          area.x + area.width * static_cast<int>(align) / 2,
                          area.y + (area.height - art::cap_height * size) / 2, colour, align, size);
    }

    void paint_heading() {
        take_top(3 * unit_);
        paint_line(watch_.title, take_top(22 * unit_), canvas_.palette.accent);
        if (watch_.stage != WatchView::Stage::podium)
            paint_line(watch_.status, take_top(14 * unit_), canvas_.palette.foreground);
    }

    void paint_rows(const Rect& area, std::span<const WatchView::Row> rows, int max_size,
                    int value_cells = 0) {
        paint_watch_table(canvas_, area, rows,
                          {unit_, max_size, value_cells, watch_.movement, watch_.page_counter});
    }

    /// Paints it at the top of `area`, centred.
    void paint_qr_code(const Rect& area) {
        const QrCode code(watch_.link->url);
        if (code.get_size() == 0) return;
        const int module_size = std::max(std::min(area.width, area.height) / code.get_size(), 1);
        const int side = module_size * code.get_size();
        const int left = area.x + (area.width - side) / 2;
        canvas_.fill_rect({left, area.y, side, side}, Colour::from_rgb(0xffffff));
        for (int row = 0; row < code.get_size(); ++row) {
            for (int column = 0; column < code.get_size(); ++column) {
                if (code.is_dark(column, row))
                    canvas_.fill_rect(
                        {left + column * module_size, area.y + row * module_size, module_size, module_size},
                        Colour{});
            }
        }
    }

    /// Takes a line at the bottom of the free area.
    void paint_link(const char* label, int height) {
        free_area_.height -= height;
        paint_line(label + watch_.link->url,
                   {free_area_.x, free_area_.get_bottom(), free_area_.width, height},
                   canvas_.palette.foreground);
    }

    void paint_entry() {
        if (!watch_.link) return;
        paint_heading();
        paint_link("", 22 * unit_);
        take_top(3 * unit_);
        // Beside the list, or above it on an upright screen. A long list gets more of the width.
        const int side =
            std::min((watch_.rows.size() > 32 ? 116 : 170) * unit_, free_area_.height - 28 * unit_);
        Rect code_area{free_area_.x, free_area_.y, side, side};
        if (canvas_.is_portrait()) {
            code_area = take_top(side);
            take_top(28 * unit_);
        } else {
            free_area_.x += side + 6 * unit_;
            free_area_.width -= side + 6 * unit_;
        }
        paint_qr_code(code_area);
        paint_line(watch_.lobby_code, {code_area.x, code_area.get_bottom(), code_area.width, 28 * unit_},
                   canvas_.palette.accent);
        if (watch_.rows.empty()) paint_line("Scan to join", take_top(22 * unit_), canvas_.palette.muted);
        paint_rows(free_area_, watch_.rows, 2 * unit_);
    }

    void paint_leaders(int height) {
        const int canvas_unit = std::exchange(canvas_.unit, unit_);
        // The scene is laid out for a surface whose ground, below the track, the order then covers.
        const int full_height = std::exchange(canvas_.height, height + 50 * canvas_.unit);
        const Viewport viewport(canvas_, view_.scene);
        paint_scene(canvas_, viewport, view_.scene, std::nullopt);
        const RunnerView& leader = view_.scene.focused_runner;
        canvas_.draw_label(std::string(remove_label_suffix(leader.name)),
                           round_to_pixel(viewport.to_screen_x(leader.x)) - 6 * unit_,
                           viewport.ground_y - 14 * unit_, canvas_.palette.accent, canvas_.palette.ink,
                           Align::right);
        paint_foreground(canvas_, viewport, view_.scene);
        canvas_.unit = canvas_unit;
        canvas_.height = full_height;
        canvas_.fill_rect({0, height, canvas_.width, canvas_.height - height}, canvas_.palette.ink);
    }

    void paint_track_map(const Rect& area) {
        constexpr int lane_count = 3;
        const Palette& palette = canvas_.palette;
        const int length = area.width - 18 * unit_;
        canvas_.fill_rect(area, palette.panel);
        for (int step = 1; step < 10; ++step)
            canvas_.fill_rect(
                {area.x + 12 * unit_ + length * step / 10, area.y, std::max(unit_ / 2, 1), area.height},
                palette.muted.with_opacity(0.3));
        for (int row = 0; view_.scene.finish_x && row < area.height / (3 * unit_); ++row)
            canvas_.fill_rect({area.get_right() - (3 + 3 * (row % 2)) * unit_, area.y + 3 * row * unit_,
                               3 * unit_, 3 * unit_},
                              palette.foreground);
        for (const WatchView::Row& row : watch_.rows | std::views::reverse) {
            // By name, so that a runner keeps one lane.
            const auto lane = static_cast<int>(std::hash<std::string>{}(row.name) % lane_count);
            paint_runner_head(canvas_, row.appearance, area.x + round_to_pixel(row.progress * length),
                              area.y + 2 * unit_ + lane * (area.height - 11 * unit_) / (lane_count - 1),
                              unit_);
        }
    }

    void paint_race() {
        const Palette& palette = canvas_.palette;
        const int scene_height = canvas_.height * (canvas_.is_portrait() ? 40 : 54) / 100;
        paint_leaders(scene_height);
        const Rect bar = take_top(17 * unit_);
        canvas_.fill_rect({0, 0, canvas_.width, bar.height}, palette.ink);
        paint_line(watch_.title, {bar.x, bar.y, bar.width * 3 / 4, bar.height}, palette.accent, Align::left);
        paint_line(view_.hud.score, {bar.get_right() - bar.width / 4, bar.y, bar.width / 4, bar.height},
                   palette.foreground, Align::right);
        if (!watch_.status.empty())
            canvas_.draw_label(watch_.status, bar.x + 2 * unit_, bar.height + 4 * unit_, palette.foreground,
                               palette.ink, Align::left, unit_);
        canvas_.draw_outlined_text(view_.hud.banner, canvas_.width / 2, scene_height / 4, palette.accent,
                                   Align::centre, 6 * unit_);

        take_top(scene_height - bar.height + 2 * unit_);
        paint_track_map(take_top(21 * unit_));
        take_top(2 * unit_);
        constexpr int live_gap_cells = 6;
        paint_rows(free_area_, watch_.rows, 2 * unit_, live_gap_cells);
    }

    void paint_results() {
        paint_heading();
        if (!watch_.race_winners.empty()) {
            const Rect strip = take_top((canvas_.is_portrait() ? 40 : 16) * unit_);
            const int label_width = canvas_.is_portrait() ? 0 : 60 * unit_;
            if (label_width > 0)
                paint_line("Last race", {strip.x, strip.y, label_width, 11 * unit_}, canvas_.palette.muted,
                           Align::left);
            paint_watch_table(canvas_,
                              {strip.x + label_width, strip.y, strip.width - label_width, strip.height},
                              watch_.race_winners, {unit_, unit_});
        }
        paint_link("", 14 * unit_);
        paint_rows(free_area_, watch_.rows, 2 * unit_);
    }

    void paint_final_podium() {
        paint_heading();
        paint_link("Results: ", 14 * unit_);
        const int podium_unit = std::max(std::min(unit_ * 7 / 4, canvas_.width / 200), 1);
        const Rect stage = take_top(89 * podium_unit);
        const int canvas_unit = std::exchange(canvas_.unit, podium_unit);
        paint_podium(canvas_, view_.podium, stage.get_bottom());
        canvas_.unit = canvas_unit;
        take_top(6 * unit_);
        paint_rows(free_area_, watch_.rows, unit_ * 3 / 2);
    }

    void paint_connection_notice() {
        if (watch_.connection_notice.empty()) return;
        const auto lines = wrap_text(watch_.connection_notice,
                                     std::max(canvas_.width / (unit_ * art::glyph_advance) - 4, 1));
        const int height = (12 * static_cast<int>(lines.size()) + 4) * unit_;
        int top = watch_.link ? canvas_.height - height : (canvas_.height - height) / 2;
        canvas_.fill_rect({0, top, canvas_.width, height}, canvas_.palette.accent);
        for (const std::string& line : lines) {
            canvas_.draw_text(line, canvas_.width / 2, top + 4 * unit_, canvas_.palette.ink, Align::centre,
                              unit_);
            top += 12 * unit_;
        }
    }

    Canvas& canvas_;
    const View& view_;
    const WatchView& watch_;
    int unit_;
    Rect free_area_;
};

}  // namespace

void paint_watch(Canvas& canvas, const View& view) {
    WatchPainter(canvas, view).paint_all();
}

}  // namespace stampede::client
