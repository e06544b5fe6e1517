#pragma once

#include <span>

#include "client/core/render/canvas.hpp"
#include "client/core/ui/coaching_view.hpp"

namespace stampede::client {

/// The height of a gap chart in a window of `canvas`'s size, with its border.
int get_gap_chart_height(const Canvas& canvas);

/// Paints `chart`, centred, from `top` down.
void paint_gap_chart(Canvas& canvas, const GapChart& chart, int top);

/// Paints the bar of `pace` in `track`.
void paint_pace_bar(Canvas& canvas, const Pace& pace, const Rect& track);

/// Paints as many of the last lines of `pace` as fit from `top` to `max_bottom`, and at least one. Returns
/// the y coordinate of their bottom.
int paint_pace_lines(Canvas& canvas, const Pace& pace, int left, int top, int max_bottom);

/// Marks each of `positions`, from 0 to 1, on `track` with a cross.
void paint_crash_marks(Canvas& canvas, std::span<const double> positions, const Rect& track);

}  // namespace stampede::client
