#pragma once

#include "client/core/render/backdrop_painter.hpp"

namespace stampede::client {

/// Paints each rival in its own lane of the field, with a name tag in its colour. The tag of a rival outside
/// the viewport stays in its lane, at the nearest edge.
void paint_rivals(Canvas& canvas, const Viewport& viewport, const Scene& scene,
                  const SceneryColours& colours);

}  // namespace stampede::client
