#include "client/core/render/coaching_painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "client/core/render/menu_painter.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr int axis_label_cells = 8;

Colour get_tone_colour(const Palette& palette, Pace::Tone tone) {
    const std::array colours{
        palette.foreground,         palette.gain,  palette.loss, Colour::from_rgb(0xe8a06a),
        Colour::from_rgb(0xd5dbe6), palette.accent};
    return colours.at(std::to_underlying(tone));
}

int to_track_x(const Rect& track, double position) {
    return track.x + round_to_pixel(position * track.width);
}

int to_plot_y(const Rect& plot, const GapChart& chart, double gap) {
    return plot.y + round_to_pixel(chart.to_depth(gap) * plot.height);
}

/// One rectangle for each section, spanning the gaps at its two ends.
void paint_gap_series(Canvas& canvas, const GapChart& chart, const GapChart::Series& series, const Rect& plot,
                      Colour colour) {
    const auto get_x = [&](std::size_t index) {
        return to_track_x(plot, static_cast<double>(index) / chart.section_count);
    };
    for (std::size_t index = 1; index < series.gaps.size(); ++index) {
        const int from_y = to_plot_y(plot, chart, series.gaps[index - 1]);
        const int to_y = to_plot_y(plot, chart, series.gaps[index]);
        canvas.fill_rect({get_x(index - 1), std::min(from_y, to_y) - canvas.unit,
                          get_x(index) - get_x(index - 1), std::abs(to_y - from_y) + 2 * canvas.unit},
                         colour);
    }
}

}  // namespace

int get_gap_chart_height(const Canvas& canvas) {
    return std::clamp(canvas.height / 3, 6 * canvas.get_line_height(), 11 * canvas.get_line_height());
}

void paint_gap_chart(Canvas& canvas, const GapChart& chart, int top) {
    const Palette& palette = canvas.palette;
    const int unit = canvas.unit;
    const int cell = canvas.get_cell_width();
    const int line_height = canvas.get_line_height();
    const int padding = menu_padding_units * unit;
    const int columns = std::min(canvas.get_column_count() - 2, GapChart::preferred_columns);
    const Rect content{(canvas.width - columns * cell) / 2, top + padding, columns * cell,
                       get_gap_chart_height(canvas) - 2 * padding};
    paint_panel(canvas, content.inflate_by(padding));

    // The legend takes the first line, and the labels of the horizontal axis the last.
    const Rect plot{content.x + axis_label_cells * cell, content.y + line_height + 5 * unit,
                    content.width - (axis_label_cells + 1) * cell,
                    content.height - 2 * line_height - 9 * unit};
    const int stretch_x = to_track_x(plot, chart.worst_stretch_start);
    canvas.fill_rect(plot, palette.ink);
    canvas.fill_rect({stretch_x, plot.y, to_track_x(plot, chart.worst_stretch_end) - stretch_x, plot.height},
                     palette.loss.with_opacity(0.3));
    canvas.fill_rect({plot.x, to_plot_y(plot, chart, 0), plot.width, unit}, palette.muted);
    for (const double gap : {chart.min_gap, chart.max_gap})
        canvas.draw_text(GapChart::format_axis_label(gap), plot.x - 3 * unit,
                         to_plot_y(plot, chart, gap) - 3 * unit, palette.muted, Align::right);
    const int axis_top = plot.get_bottom() + 7 * unit;
    canvas.draw_text("start", plot.x, axis_top, palette.muted);
    canvas.draw_text("finish", plot.get_right(), axis_top, palette.muted, Align::right);
    if (columns >= 40)
        canvas.draw_text("× crash", plot.x + plot.width / 2, axis_top, palette.loss, Align::centre);

    const std::array colours{palette.accent, palette.gain};
    int legend_x =
        canvas.draw_text("Gap to", content.x + cell, content.y + 2 * unit, palette.foreground).get_right() +
        cell;
    for (std::size_t index = 0; index < chart.series.size(); ++index) {
        const GapChart::Series& series = chart.series[index];
        paint_gap_series(canvas, chart, series, plot, colours.at(index));
        const std::string label = truncate_to_width(
            series.label, std::max((columns - 9) / static_cast<int>(chart.series.size()), 1));
        legend_x =
            canvas.draw_text(label, legend_x, content.y + 2 * unit, colours.at(index)).get_right() + 2 * cell;
    }
    paint_crash_marks(canvas, chart.crash_positions, {plot.x, plot.get_bottom(), plot.width, 0});
}

void paint_pace_bar(Canvas& canvas, const Pace& pace, const Rect& track) {
    const int unit = canvas.unit;
    const Rect bar = track.inflate_by(-2 * unit);
    canvas.fill_rounded_rect(track, canvas.palette.ink.with_opacity(0.72));
    canvas.fill_rect({bar.x, bar.y, to_track_x(bar, pace.progress) - bar.x, bar.height},
                     canvas.palette.accent);
    for (const double mark : pace.marks)
        canvas.fill_rect({to_track_x(bar, mark), track.y + unit, unit, track.height - 2 * unit},
                         canvas.palette.foreground);
}

int paint_pace_lines(Canvas& canvas, const Pace& pace, int left, int top, int max_bottom) {
    const int row_height = canvas.get_line_height() + canvas.unit;
    const auto max_count = static_cast<std::size_t>(std::max((max_bottom - top) / row_height, 1));
    for (const Pace::Line& line : std::span(pace.lines).last(std::min(pace.lines.size(), max_count))) {
        canvas.draw_label(line.text, left, std::exchange(top, top + row_height),
                          get_tone_colour(canvas.palette, line.tone), canvas.palette.ink.with_opacity(0.72),
                          Align::left);
    }
    return top;
}

void paint_crash_marks(Canvas& canvas, std::span<const double> positions, const Rect& track) {
    for (const double position : positions) {
        canvas.draw_outlined_text("×", to_track_x(track, position),
                                  track.y + track.height / 2 - 4 * canvas.unit, canvas.palette.loss,
                                  Align::centre, canvas.unit);
    }
}

}  // namespace stampede::client
