#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "client/core/render/canvas.hpp"
#include "client/core/ui/view.hpp"

namespace stampede::client {

/// The screen y coordinate of world height 0, in pixels from the top.
int get_ground_y(const Canvas& canvas);

/// A deterministic value in [0, `bound`), so that scenery and particles need no state.
int hash_slot(std::int64_t slot, std::uint64_t salt, int bound);

/// Maps a scene to the screen. From the top, the screen has the sky, the field, the track and the ground. The
/// focused runner and the obstacles are on the track. The rivals are behind it on the field, one in each
/// lane, in an oblique projection: the farther a lane, the more it is shifted to the right.
class Viewport {
public:
    Viewport(const Canvas& canvas, const Scene& scene);

    [[nodiscard]] int to_screen_length(double world) const;
    [[nodiscard]] double to_screen_x(double world) const { return (world - left_) * scale; }
    /// The x coordinate of `world` on the screen row `y` of the track or the field.
    [[nodiscard]] double to_screen_x(double world, double y) const {
        return to_screen_x(world) + (ground_y - y) * slant_;
    }
    [[nodiscard]] double to_screen_y(double world_height) const { return ground_y - world_height * scale; }
    /// The y coordinate of the feet in lane `index` of `count`. Lane 0 is the nearest.
    [[nodiscard]] double get_lane_y(std::size_t index, std::size_t count) const;

    /// Calls `draw_slot(slot, screen_x)` for each slot of a repeating layer that may be visible. `spacing` is
    /// in world pixels, and `speed` is relative to the ground's.
    template <typename Draw>
    void for_each_slot(double spacing, double speed, Draw draw_slot) const {
        const double start = left_ * speed;
        for (auto slot = static_cast<std::int64_t>(std::floor(start / spacing)) - 1;; ++slot) {
            const double x = (static_cast<double>(slot) * spacing - start) * scale;
            if (x > width_) return;
            draw_slot(slot, x);
        }
    }

    /// Screen pixels per world pixel, on the track and for the size of a rival.
    double scale = 1;
    double rival_scale = 1;
    /// Screen y coordinates: the top of the field, the top of the track, world height 0, and the track's
    /// bottom.
    int horizon_y = 0;
    int track_y = 0;
    int ground_y = 0;
    int track_bottom = 0;

private:
    int width_;
    /// The world x coordinate of the window's left edge.
    double left_ = 0;
    double slant_ = 0;
};

}  // namespace stampede::client
