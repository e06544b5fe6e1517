#pragma once

#include "client/core/ui/view.hpp"
#include "client/terminal/grid.hpp"

namespace stampede::terminal {

inline constexpr int min_columns = 80;
inline constexpr int min_rows = 24;

/// Draws `view` into a new grid. Below `min_columns` by `min_rows`, it draws only the required size.
Grid compose_frame(const client::View& view, int columns, int rows);

/// Draws `scene`, with world height 0 at the bottom of row `ground_row`.
void compose_scene(Grid& grid, const client::Scene& scene, int ground_row);
/// Draws a runner and its hat, with its bottom-left corner at the quadrant (`left`, `bottom`).
void compose_runner(Grid& grid, const client::RunnerView& runner, int left, int bottom, CellColour colour);

constexpr CellColour get_boost_colour(int boost, int max_boost) {
    return boost == max_boost ? CellColour::yellow : CellColour::cyan;
}

}  // namespace stampede::terminal
