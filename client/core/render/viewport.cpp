#include "client/core/render/viewport.hpp"

#include <algorithm>

#include "common/sim/random.hpp"

namespace stampede::client {
namespace {

// Lengths are in world pixels.

/// The original game's width, and enough height for the highest jump and the HUD.
constexpr double min_viewport_width = 600;
constexpr double min_viewport_height = 330;
/// A window that is large enough also shows the rivals who are close behind.
constexpr double wide_viewport_width = 680;
constexpr double wide_viewport_height = 380;
/// Taller than every cactus, so that a cactus is seen against the plain track.
constexpr double track_depth = 56;
constexpr double min_field_depth = 26;
constexpr double lane_depth = 22;
/// How far the farthest lane is shifted.
constexpr double min_lane_shift = 90;
constexpr double max_lane_shift = 210;
/// The height of the HUD below the track.
constexpr int ground_units = 58;

double choose_scale(const Canvas& canvas) {
    const double max_scale = std::min(canvas.width / min_viewport_width, canvas.height / min_viewport_height);
    if (max_scale < 1 || canvas.is_portrait()) return max_scale;
    // A multiple of 0.5, so that each texel covers an integer number of pixels.
    const double wide_scale =
        std::min(canvas.width / wide_viewport_width, canvas.height / wide_viewport_height);
    return std::max(std::floor(2 * wide_scale) / 2, 1.0);
}

}  // namespace

int get_ground_y(const Canvas& canvas) {
    return canvas.height - (canvas.is_portrait()
                                ? std::max(canvas.height / 5, (ground_units + 26) * canvas.unit)
                                : std::max(canvas.height / 6, ground_units * canvas.unit));
}

int hash_slot(std::int64_t slot, std::uint64_t salt, int bound) {
    return static_cast<int>(sim::mix_hash(salt, static_cast<std::uint64_t>(slot)) %
                            static_cast<std::uint64_t>(bound));
}

Viewport::Viewport(const Canvas& canvas, const Scene& scene)
    : scale(choose_scale(canvas)),
      rival_scale(scale < 1 ? scale : std::min(scale, std::round(1.5 * scale) / 2)),
      track_y(get_ground_y(canvas) - to_screen_length(track_depth)),
      ground_y(get_ground_y(canvas)),
      track_bottom(ground_y + 6 * canvas.unit),
      width_(canvas.width),
      // Spare width extends the viewport behind the runner, never ahead.
      left_(scene.focused_runner.x + sim::view_distance - canvas.width / scale) {
    const double max_depth = track_y * (canvas.is_portrait() ? 0.52 : 0.44);
    const double lane_height = std::max<double>(lane_depth * scale, canvas.get_line_height());
    const double depth = min_field_depth * scale + static_cast<double>(scene.rivals.size()) * lane_height;
    horizon_y =
        track_y - round_to_pixel(std::clamp(depth, canvas.is_portrait() ? max_depth / 3 : 0, max_depth));
    // The more crowded the lanes, the greater the slant, which separates runners who are level.
    const double lane_shift =
        scene.is_idle ? min_lane_shift
                      : std::clamp(min_lane_shift * depth / max_depth, min_lane_shift, max_lane_shift);
    slant_ =
        std::min(lane_shift / min_lane_shift / 3, lane_shift * scale / std::max(ground_y - horizon_y, 1));
}

int Viewport::to_screen_length(double world) const {
    return std::max(round_to_pixel(world * scale), 1);
}

double Viewport::get_lane_y(std::size_t index, std::size_t count) const {
    const double nearest_y = track_y - 8 * scale;
    const double depth = nearest_y - horizon_y - 4 * scale;
    return nearest_y - depth * (static_cast<double>(index) + 0.25) / static_cast<double>(count);
}

}  // namespace stampede::client
