#include "client/core/render/hud_painter.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/core/render/coaching_painter.hpp"
#include "client/core/ui/race_presenter.hpp"
#include "common/util/assert.hpp"
#include "common/util/format.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr int max_standing_rows = 5;
constexpr int max_name_cells = 14;
constexpr int gap_cells = 8;

int get_hud_margin(const Canvas& canvas) {
    return (canvas.get_column_count() < 40 ? 4 : 8) * canvas.unit;
}

/// The top of the line that has the back button and the status.
int get_status_top(const Canvas& canvas) {
    return canvas.height - (1 + get_hint_line_count(canvas)) * canvas.get_line_height() - canvas.unit;
}

/// Splits `text` into lines of at most `width` cells, breaking only at " · ". There is always a first line.
std::vector<std::string> wrap_clauses(std::string_view text, int width) {
    constexpr std::string_view separator = " · ";
    std::vector<std::string> lines{""};
    for (const auto part : std::views::split(text, separator)) {
        const std::string clause = truncate_to_width(std::string_view(part), width);
        std::string joined = lines.back().empty() ? clause : lines.back() + std::string(separator) + clause;
        if (get_display_width(joined) <= width) {
            lines.back() = std::move(joined);
        } else {
            lines.push_back(clause);
        }
    }
    return lines;
}

Colour get_callout_colour(const Canvas& canvas, const Callout& callout) {
    return callout.is_gain ? canvas.palette.gain : canvas.palette.loss;
}

/// A translucent background for text in the sky.
Colour get_backing_colour(const Canvas& canvas) {
    return canvas.palette.ink.with_opacity(0.72);
}

void paint_progress_bar(Canvas& canvas, const std::vector<Standing>& standings, const Standing& focused) {
    const int unit = canvas.unit;
    const int margin = get_hud_margin(canvas);
    const Rect track{margin, 5 * unit, canvas.width - 2 * margin, 7 * unit};
    const auto get_marker_x = [&](const Standing& standing) {
        return track.x + unit + static_cast<int>(standing.progress * (track.width - 12 * unit));
    };
    canvas.fill_rounded_rect(track, get_backing_colour(canvas));
    canvas.fill_rect({track.x + unit, track.y + 3 * unit, get_marker_x(focused) - track.x, unit},
                     canvas.palette.accent);
    for (const Standing& rival : standings | std::views::reverse) {
        if (!rival.is_focused)
            canvas.fill_rect({get_marker_x(rival) + 4 * unit, track.y + unit, 2 * unit, 5 * unit},
                             Colour::from_rgb(art::get_body_rgb(rival.appearance)));
    }
    canvas.draw_colour_key(focused.appearance, get_marker_x(focused), track.y - unit);
}

/// Paints the focused runner's place, and below it as many standings as fit above `max_bottom`. Returns the y
/// coordinate of their bottom.
int paint_standings(Canvas& canvas, const Hud& hud, std::size_t focused_index, int top, int max_bottom) {
    const Palette& palette = canvas.palette;
    const int unit = canvas.unit;
    const int cell = canvas.get_cell_width();
    const int left = get_hud_margin(canvas);
    const Rect place_area = canvas.draw_outlined_text(
        format_ordinal(hud.standings[focused_index].place), left + unit, top,
        hud.place_callout ? get_callout_colour(canvas, *hud.place_callout) : palette.accent, Align::left,
        2 * unit);
    if (canvas.get_column_count() >= 32)
        canvas.draw_outlined_text(std::format("of {}", hud.standings.size()),
                                  place_area.get_right() + 5 * unit, top + 7 * unit, palette.foreground,
                                  Align::left, unit);
    top += 20 * unit;

    const auto row_count = std::min(
        hud.standings.size(), static_cast<std::size_t>(std::clamp(
                                  (max_bottom - top) / canvas.get_line_height(), 0, max_standing_rows)));
    if (row_count < 2) return top;
    const int name_cells = std::min(canvas.get_column_count() - gap_cells - 9, max_name_cells);
    const Rect panel{left, top, (name_cells + gap_cells + 7) * cell + 2 * unit,
                     static_cast<int>(row_count) * canvas.get_line_height() + 4 * unit};
    canvas.fill_rounded_rect(panel, get_backing_colour(canvas));
    top += 4 * unit;
    for (std::size_t row = 0; row < row_count; ++row, top += canvas.get_line_height()) {
        // If the focused runner is below the visible rows, the last two show it and the runner directly
        // ahead.
        const Standing& standing = hud.standings[focused_index >= row_count && row + 2 >= row_count
                                                     ? focused_index + row + 1 - row_count
                                                     : row];
        const Colour colour = standing.is_focused ? palette.accent : palette.foreground;
        canvas.draw_text(std::to_string(standing.place), left + 2 * cell + 2 * unit, top, colour,
                         Align::right);
        canvas.draw_colour_key(standing.appearance, left + 3 * cell, top);
        const bool has_room = get_display_width(standing.name) <= name_cells;
        canvas.draw_text(
            truncate_to_width(has_room ? standing.name : remove_label_suffix(standing.name), name_cells),
            left + 5 * cell + 2 * unit, top, colour);
        canvas.draw_text(standing.gap, panel.get_right() - 3 * unit, top, palette.muted, Align::right);
    }
    return panel.get_bottom() + 4 * unit;
}

/// Returns the y coordinate of the bottom of the last line. `results_top` is the minimum y coordinate of the
/// best and the recent results.
int paint_scores(Canvas& canvas, const Hud& hud, int top, int results_top) {
    const int right = canvas.width - get_hud_margin(canvas);
    if (!hud.score.empty() || hud.best_result.empty() || !hud.status.empty()) {
        if (!hud.score.empty())
            canvas.draw_label(hud.score, right - 4 * canvas.unit, top + canvas.unit,
                              canvas.palette.foreground, get_backing_colour(canvas), Align::right,
                              2 * canvas.unit);
        top += 23 * canvas.unit;
    }
    top = std::max(top, results_top);
    const auto paint_result = [&](const std::string& text, Colour colour) {
        canvas.draw_label(text, right - canvas.unit,
                          std::exchange(top, top + canvas.get_line_height() + canvas.unit), colour,
                          get_backing_colour(canvas), Align::right);
    };
    if (!hud.best_result.empty()) paint_result(hud.best_result, canvas.palette.accent);
    // In a narrow window, the banner needs the room.
    if (canvas.get_column_count() < 40) return top;
    for (const std::string& result : hud.recent_results) paint_result(result, canvas.palette.foreground);
    return top;
}

/// Paints `text`, wrapped to the window, and returns the y coordinate of the next line.
int paint_wrapped_label(Canvas& canvas, const std::string& text, int top, Colour colour, Align align) {
    const int x = align == Align::centre ? canvas.width / 2 : canvas.width - get_hud_margin(canvas);
    for (const std::string& line : wrap_text(text, canvas.get_column_count() - 3))
        canvas.draw_label(line, x, std::exchange(top, top + canvas.get_line_height()), colour,
                          get_backing_colour(canvas), align);
    return top;
}

/// Paints one segment for each boost level, below the runner. Returns the x coordinate of its right edge.
int paint_boost_meter(Canvas& canvas, const Viewport& viewport, const View& view, int top) {
    const Palette& palette = canvas.palette;
    const Scene& scene = view.scene;
    const int unit = canvas.unit;
    const int boost = scene.focused_runner.boost;
    const Colour colour = boost == scene.max_boost ? palette.accent : palette.gain;
    const int left = std::max(round_to_pixel(viewport.to_screen_x(scene.focused_runner.x)) - 34 * unit,
                              get_hud_margin(canvas));
    int x = canvas.draw_text("BOOST", left, top, boost > 0 ? colour : palette.muted).get_right() + 4 * unit;
    for (int level = 1; level <= scene.max_boost; ++level, x += 20 * unit) {
        const Rect segment{x, top - unit, 18 * unit, 9 * unit};
        const bool is_lost = level == boost + 1 && view.hud.run_callout && !view.hud.run_callout->is_gain;
        canvas.fill_rounded_rect(segment, is_lost ? palette.loss : palette.muted.with_opacity(0.45));
        if (level <= boost) {
            canvas.fill_rounded_rect(segment, colour);
            canvas.fill_rect({x + 2 * unit, top, 14 * unit, unit}, palette.foreground);
        } else {
            canvas.fill_rect(segment.inflate_by(-unit), palette.ink);
        }
    }
    return x;
}

/// The callout rises from above the runner's head.
void paint_run_callout(Canvas& canvas, const Viewport& viewport, const Scene& scene, const Callout& callout) {
    const int size = canvas.get_column_count() < 40 ? canvas.unit : (3 * canvas.unit + 1) / 2;
    const int half_width = get_display_width(callout.text) * art::glyph_advance * size / 2;
    const int x = round_to_pixel(viewport.to_screen_x(scene.focused_runner.x + sim::runner_width / 2.0));
    const double rise = 1 - (1 - callout.age) * (1 - callout.age);
    canvas.draw_label(callout.text, std::max(x, half_width + get_hud_margin(canvas)),
                      round_to_pixel(viewport.to_screen_y(66 + 22 * rise)) - art::cap_height * size,
                      get_callout_colour(canvas, callout), canvas.palette.ink, Align::centre, size);
}

/// Paints the callout after `left` in the line at `top` or, in a portrait window, in the next line.
void paint_place_callout(Canvas& canvas, const Callout& callout, int left, int top) {
    if (canvas.is_portrait()) {
        left = get_hud_margin(canvas) + 2 * canvas.unit;
        top += canvas.get_line_height() + 3 * canvas.unit;
    }
    canvas.draw_label(truncate_to_width(callout.text, (canvas.width - left) / canvas.get_cell_width() - 1),
                      left, top, canvas.palette.ink, get_callout_colour(canvas, callout), Align::left);
}

/// Returns the timeline's hit area.
Rect paint_playback_controls(Canvas& canvas, const Hud& hud, int keys_top) {
    const Palette& palette = canvas.palette;
    const int unit = canvas.unit;
    const int margin = get_hud_margin(canvas);
    const Rect track{margin, get_status_top(canvas) - 7 * unit, canvas.width - 2 * margin, 3 * unit};
    canvas.fill_rect(track, palette.muted.with_opacity(0.4));
    const int playhead_x = track.x + static_cast<int>(*hud.playback_progress * track.width);
    canvas.fill_rect({track.x, track.y, playhead_x - track.x, track.height}, palette.accent);
    paint_crash_marks(canvas, hud.crash_marks, track);
    canvas.fill_rect({playhead_x - unit, track.y - 2 * unit, 3 * unit, 7 * unit}, palette.foreground);

    const sim::Keys keys = hud.keys.value_or(sim::Keys{});
    int right = track.get_right() - 2 * unit;
    for (const auto& [label, is_pressed] : {std::pair{"DUCK", keys.duck}, std::pair{"JUMP", keys.jump}}) {
        right = canvas
                    .draw_label(label, right, keys_top, is_pressed ? palette.ink : palette.muted,
                                is_pressed ? palette.accent : palette.ink, Align::right)
                    .x -
                5 * unit;
    }
    return {track.x, track.y - 8 * unit, track.width, 15 * unit};
}

/// Paints the part of the HUD that is in the sky.
void paint_upper_hud(Canvas& canvas, const Viewport& viewport, const View& view) {
    const Hud& hud = view.hud;
    const int top = (hud.standings.empty() && !hud.pace ? 8 : 17) * canvas.unit;
    int standings_bottom = 0;
    if (!hud.standings.empty()) {
        const auto focused = std::ranges::find(hud.standings, true, &Standing::is_focused);
        STAMPEDE_ASSERT(focused != hud.standings.end());
        paint_progress_bar(canvas, hud.standings, *focused);
        standings_bottom =
            paint_standings(canvas, hud, static_cast<std::size_t>(focused - hud.standings.begin()), top,
                            viewport.horizon_y - 12 * canvas.unit);
    }
    if (hud.pace) {
        const int margin = get_hud_margin(canvas);
        if (hud.standings.empty())
            paint_pace_bar(canvas, *hud.pace,
                           {margin, 5 * canvas.unit, canvas.width - 2 * margin, 7 * canvas.unit});
        const int lines_top = std::max(standings_bottom, top + (canvas.is_portrait() ? 22 : 2) * canvas.unit);
        standings_bottom =
            paint_pace_lines(canvas, *hud.pace, margin + 2 * canvas.unit, lines_top, viewport.horizon_y);
    }
    const int scores_bottom = paint_scores(canvas, hud, top, canvas.is_portrait() ? standings_bottom : 0);
    int line_top =
        std::max(standings_bottom, canvas.is_portrait() ? scores_bottom : 4 * canvas.get_line_height());
    if (!view.menu)
        line_top = paint_wrapped_label(canvas, hud.caption, line_top + 2 * canvas.unit, canvas.palette.accent,
                                       Align::centre);
    for (const std::string& line : hud.chat)
        line_top = paint_wrapped_label(canvas, line, line_top, canvas.palette.foreground, Align::right);
}

}  // namespace

std::optional<Rect> paint_hud(Canvas& canvas, const Viewport& viewport, const View& view) {
    const Hud& hud = view.hud;
    paint_upper_hud(canvas, viewport, view);
    if (hud.run_callout) paint_run_callout(canvas, viewport, view.scene, *hud.run_callout);

    const int top = viewport.track_bottom + 7 * canvas.unit;
    const int meter_right = view.scene.max_boost > 0 ? paint_boost_meter(canvas, viewport, view, top) : 0;
    if (hud.place_callout)
        paint_place_callout(canvas, *hud.place_callout, meter_right + 10 * canvas.unit, top);
    // The back button takes the first cells of the line. In a portrait window, a menu may cover all of it.
    if (!view.menu || !canvas.is_portrait())
        canvas.draw_text(wrap_clauses(hud.status, canvas.get_column_count() - 9).front(),
                         canvas.width - get_hud_margin(canvas), get_status_top(canvas), canvas.palette.muted,
                         Align::right);
    if (!hud.playback_progress) return std::nullopt;
    return paint_playback_controls(
        canvas, hud, top + (canvas.is_portrait() ? canvas.get_line_height() + 3 * canvas.unit : 0));
}

void paint_hint(Canvas& canvas, const std::string& hint) {
    std::vector<std::string> lines = wrap_clauses(hint, canvas.get_column_count() - 1);
    lines.resize(std::min(lines.size(), static_cast<std::size_t>(get_hint_line_count(canvas))));
    int top = canvas.height - static_cast<int>(lines.size()) * canvas.get_line_height();
    for (const std::string& line : lines)
        canvas.draw_text(line, canvas.width / 2, std::exchange(top, top + canvas.get_line_height()),
                         canvas.palette.muted, Align::centre);
}

int get_hint_line_count(const Canvas& canvas) {
    return canvas.is_portrait() ? 2 : 1;
}

Rect paint_back_button(Canvas& canvas) {
    return canvas.draw_text("← back", get_hud_margin(canvas), get_status_top(canvas), canvas.palette.muted)
        .inflate_by(4 * canvas.unit);
}

}  // namespace stampede::client
