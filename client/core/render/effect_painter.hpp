#pragma once

#include "client/core/render/viewport.hpp"

namespace stampede::client {

/// Paints `runner` with its shadow, its dust and its boost flame. `x` is its left edge, and `ground_y` the
/// ground below it, in screen pixels. `scale` is screen pixels per world pixel.
void paint_runner(Canvas& canvas, const Scene& scene, const RunnerView& runner, double x, double ground_y,
                  double scale);

/// Paints the speed lines and `scene.effects`.
void paint_effects(Canvas& canvas, const Viewport& viewport, const Scene& scene);

/// Paints the bars that uncover a new scene. `remaining` runs from 1, all covered, to 0.
void paint_scene_transition(Canvas& canvas, double remaining);

}  // namespace stampede::client
