// Only this directory includes SFML. It supports versions 2.5 and 3.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "client/core/render/draw_list.hpp"

namespace stampede::desktop {

struct Event {
    enum class Kind : std::uint8_t {
        closed,
        exposed,
        focus_lost,
        key_down,
        key_up,
        text,
        mouse_moved,
        mouse_down,
        mouse_up,
        wheel
    };

    Kind kind = Kind::exposed;
    /// The key name for `key_down` and `key_up`; the typed or pasted UTF-8 for `text`.
    std::string text;
    /// The mouse position in pixels. For `wheel`, `y` is the step count, positive upwards.
    int x = 0;
    int y = 0;
};

/// The window and its keyboard, mouse and gamepad input. Requires `platform::has_display()`.
class Window {
public:
    Window(bool fullscreen, bool vsync);
    ~Window();

    /// Recreates the window.
    void set_fullscreen(bool fullscreen);
    /// With `vsync`, `present_frame` blocks until the display refreshes.
    void set_vsync(bool vsync);

    [[nodiscard]] int get_width() const;
    [[nodiscard]] int get_height() const;

    /// Returns the events since the last call, without blocking.
    std::vector<Event> poll_events();
    void present_frame(const client::DrawList& draw_list);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace stampede::desktop
