#pragma once

#include <optional>
#include <string>

#include "client/core/render/viewport.hpp"
#include "client/core/ui/view.hpp"

namespace stampede::client {

/// Paints `view.hud`, except its banner and photo finish, and the boost meter. Returns the timeline's hit
/// area if `view.hud.playback_progress` is set.
std::optional<Rect> paint_hud(Canvas& canvas, const Viewport& viewport, const View& view);

/// Paints as much of `hint` as fits in the last `get_hint_line_count` lines of the window.
void paint_hint(Canvas& canvas, const std::string& hint);
int get_hint_line_count(const Canvas& canvas);

/// Returns the button's hit area.
Rect paint_back_button(Canvas& canvas);

}  // namespace stampede::client
