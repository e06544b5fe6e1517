#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "client/core/render/canvas.hpp"
#include "client/core/render/menu_layout.hpp"
#include "client/core/ui/view.hpp"

namespace stampede::client {

/// A draw list and its hit areas, in screen pixels.
struct Frame {
    DrawList draw_list;
    /// Empty if there is no menu. Where two overlap, the later one takes precedence.
    std::vector<std::pair<Rect, MenuLayout::HitTarget>> hit_targets;
    /// Present during replay playback.
    std::optional<Rect> timeline;
    /// Present if there is no menu.
    std::optional<Rect> back_button;
};

/// Lays out and paints `view` for a surface of `width` by `height` pixels. It is a pure function.
Frame paint_frame(const View& view, int width, int height, TextShaper shape_text);

/// Paints everything but the menu and the back button, for a page that has its own controls. `pixel_ratio` is
/// device pixels per CSS pixel.
DrawList paint_without_controls(const View& view, int width, int height, double pixel_ratio,
                                TextShaper shape_text);

}  // namespace stampede::client
