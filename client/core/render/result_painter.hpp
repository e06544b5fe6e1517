#pragma once

#include <vector>

#include "client/core/render/canvas.hpp"
#include "client/core/ui/view.hpp"

namespace stampede::client {

/// The podium's height, in lines of text.
inline constexpr int podium_rows = 7;

/// Paints the first three of `podium`, centred, with the base of the pedestals at `bottom`.
void paint_podium(Canvas& canvas, const std::vector<Standing>& podium, int bottom);

/// Paints a magnified still of the finish line, centred at `centre_y`.
void paint_photo_finish(Canvas& canvas, const PhotoFinish& photo, int centre_y);

}  // namespace stampede::client
