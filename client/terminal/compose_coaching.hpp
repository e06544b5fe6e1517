#pragma once

#include <span>

#include "client/core/ui/coaching_view.hpp"
#include "client/terminal/grid.hpp"

namespace stampede::terminal {

inline constexpr int gap_chart_rows = 8;

/// Draws `chart`, centred, in the `gap_chart_rows` rows from `top`.
void compose_gap_chart(Grid& grid, const client::GapChart& chart, int top);

/// Draws the lines of `pace` from `column` of `row` down.
void compose_pace_lines(Grid& grid, const client::Pace& pace, int column, int row);

/// Writes `symbol` at each of `positions`, from 0 to 1, on a bar that spans `row`.
void compose_bar_marks(Grid& grid, std::span<const double> positions, int row, const char* symbol,
                       CellColour colour);

}  // namespace stampede::terminal
