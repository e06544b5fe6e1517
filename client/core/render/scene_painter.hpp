#pragma once

#include <optional>

#include "client/core/render/viewport.hpp"

namespace stampede::client {

/// Paints all of `scene` but its foreground. In an idle scene, the runner is omitted if `menu_area` would
/// cover it.
void paint_scene(Canvas& canvas, const Viewport& viewport, const Scene& scene,
                 const std::optional<Rect>& menu_area);

/// Paints the focused runner of a race, and then the obstacles. It is called after the effects and the HUD
/// are painted, so that they cannot hide either.
void paint_foreground(Canvas& canvas, const Viewport& viewport, const Scene& scene);

}  // namespace stampede::client
