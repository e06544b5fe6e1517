#include "client/terminal/compose_coaching.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "common/util/text.hpp"

namespace stampede::terminal {
namespace {

constexpr int plot_columns = client::GapChart::preferred_columns;
/// The legend and the horizontal axis take one row each.
constexpr int plot_rows = gap_chart_rows - 2;
constexpr int axis_label_columns = 8;

int to_offset(double position, int length) {
    return std::min(static_cast<int>(position * length), length - 1);
}

/// In half cells. `left` and `top` are the plot's first cell.
void compose_gap_series(Grid& grid, const client::GapChart& chart, const client::GapChart::Series& series,
                        int left, int top, CellColour colour) {
    const auto get_y = [&](std::size_t index) {
        return to_offset(chart.to_depth(series.gaps[index]), 2 * plot_rows);
    };
    for (std::size_t index = 1; index < series.gaps.size(); ++index) {
        const int x = static_cast<int>(index - 1) * 2 * plot_columns / chart.section_count;
        for (int y = std::min(get_y(index - 1), get_y(index)); y <= std::max(get_y(index - 1), get_y(index));
             ++y)
            grid.set_quadrant(2 * left + x, 2 * top + y, colour);
    }
}

}  // namespace

void compose_gap_chart(Grid& grid, const client::GapChart& chart, int top) {
    const int left = (grid.get_column_count() - plot_columns) / 2;
    for (int row = top; row < top + gap_chart_rows; ++row)
        grid.write_text(0, row, std::string(static_cast<std::size_t>(grid.get_column_count()), ' '));

    const int axis_row = top + 1 + plot_rows;
    for (int offset = 0; offset < plot_columns; ++offset) {
        const bool is_worst = offset >= to_offset(chart.worst_stretch_start, plot_columns) &&
                              offset <= to_offset(chart.worst_stretch_end, plot_columns);
        grid.write_text(left + offset, axis_row, is_worst ? "━" : "─",
                        is_worst ? CellColour::red : CellColour::grey);
        grid.write_text(left + offset, top + 1 + to_offset(chart.to_depth(0), plot_rows), "·",
                        CellColour::grey);
    }
    for (const double position : chart.crash_positions)
        grid.write_text(left + to_offset(position, plot_columns), axis_row, "×", CellColour::red, true);
    grid.write_text(left - 6, axis_row, "start");
    grid.write_text(left + plot_columns + 1, axis_row, "finish");
    grid.write_text(left - axis_label_columns, top + 1, client::GapChart::format_axis_label(chart.min_gap));
    grid.write_text(left - axis_label_columns, axis_row - 1,
                    client::GapChart::format_axis_label(chart.max_gap));

    constexpr std::array colours{CellColour::blue, CellColour::green};
    grid.write_text(left, top, "Gap to");
    grid.write_text(left + plot_columns - 7, top, "× crash", CellColour::red);
    int column = left + 7;
    for (std::size_t index = 0; index < chart.series.size(); ++index) {
        compose_gap_series(grid, chart, chart.series[index], left, top + 1, colours.at(index));
        const std::string label = "▄ " + truncate_to_width(chart.series[index].label, 20);
        grid.write_text(std::exchange(column, column + get_display_width(label) + 2), top, label,
                        colours.at(index));
    }
}

void compose_pace_lines(Grid& grid, const client::Pace& pace, int column, int row) {
    constexpr std::array colours{CellColour::black,   CellColour::green, CellColour::red,
                                 CellColour::magenta, CellColour::blue,  CellColour::yellow};
    for (const client::Pace::Line& line : pace.lines)
        grid.write_text(column, row++, line.text, colours.at(std::to_underlying(line.tone)));
}

void compose_bar_marks(Grid& grid, std::span<const double> positions, int row, const char* symbol,
                       CellColour colour) {
    for (const double position : positions)
        grid.write_text(1 + to_offset(position, grid.get_column_count() - 2), row, symbol, colour);
}

}  // namespace stampede::terminal
