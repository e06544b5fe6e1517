#pragma once

#include "client/core/render/frame_painter.hpp"
#include "common/util/time.hpp"

namespace stampede::client {

class App;

/// Hit-tests pointer events against the displayed `frame` and forwards them to the App. `x` and `y` are in
/// screen pixels.
class PointerController {
public:
    /// `app` must outlive this object.
    explicit PointerController(App& app) : app_(app) {}

    /// Selects the menu item under the pointer, or continues a drag on the timeline.
    void handle_move(const Frame& frame, int x, int y);
    /// With no menu, a press outside every hit area is reported as a press of `mouse_key`.
    void handle_press(const Frame& frame, int x, int y, Time now);
    void handle_release(Time now);
    /// A positive `step_count` is upwards. A table that has pages moves by one page, and otherwise the
    /// selection moves by one item, whatever the magnitude.
    void handle_wheel(const Frame& frame, int step_count, Time now);

private:
    App& app_;
    bool is_dragging_timeline_ = false;
};

}  // namespace stampede::client
