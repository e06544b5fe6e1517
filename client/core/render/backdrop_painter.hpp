#pragma once

#include "client/core/render/viewport.hpp"

namespace stampede::client {

/// The colours of the scenery at the focused runner's position, and at the scene's time of day.
struct SceneryColours {
    explicit SceneryColours(const Scene& scene);

    Colour zenith;
    Colour horizon;
    Colour sun;
    Colour ridge;
    Colour ridge_highlight;
    Colour treeline;
    Colour field;
    Colour track;
};

/// Paints everything above the horizon: the sky, the sun or moon, clouds, mountains and trees.
void paint_sky_and_landscape(Canvas& canvas, const Viewport& viewport, const Scene& scene,
                             const SceneryColours& colours);

}  // namespace stampede::client
