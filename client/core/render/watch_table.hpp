#pragma once

#include <span>

#include "client/core/render/canvas.hpp"
#include "client/core/ui/watch_view.hpp"

namespace stampede::client {

struct WatchTableStyle {
    /// The range of text sizes, in screen pixels per font pixel.
    int min_size = 1;
    int max_size = 1;
    /// The width of the values, in cells, if it must not change with them; otherwise 0.
    int value_cells = 0;
    /// As in `WatchView`.
    double movement = 0;
    int page_counter = 0;
};

/// Paints `rows` into `area`, in columns, at the largest text size at which all fit. If not even the smallest
/// fits, the first half of the columns keeps the first rows, and the others show the rest a page at a time.
void paint_watch_table(Canvas& canvas, const Rect& area, std::span<const WatchView::Row> rows,
                       const WatchTableStyle& style);

/// Paints a runner's head in a line of text of `size`. It is 2 cells wide.
void paint_runner_head(Canvas& canvas, art::Appearance appearance, int x, int top, int size);

}  // namespace stampede::client
