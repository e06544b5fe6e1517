#pragma once

#include "client/core/render/backdrop_painter.hpp"

namespace stampede::client {

/// Paints everything below the horizon that is not a runner or an obstacle: the field, the track, the ground,
/// the boost pads, the start line and the finish gate.
void paint_track(Canvas& canvas, const Viewport& viewport, const Scene& scene, const SceneryColours& colours);

}  // namespace stampede::client
