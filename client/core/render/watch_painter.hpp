#pragma once

#include "client/core/render/canvas.hpp"
#include "client/core/ui/view.hpp"

namespace stampede::client {

/// Paints the whole frame from `view.watch`, which must be set. At 1920×1080 no text is under 28 pixels high.
void paint_watch(Canvas& canvas, const View& view);

}  // namespace stampede::client
