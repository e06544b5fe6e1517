#include "client/core/render/effect_painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace stampede::client {
namespace {

/// Lengths are in world pixels, and angles in degrees anticlockwise from the direction of running.
struct Burst {
    int particle_count = 0;
    double origin_x = 0;
    double origin_height = 0;
    int min_angle = 0;
    int max_angle = 0;
    double radius = 0;
    /// How far a particle falls during the effect.
    double drop = 0;
    double particle_size = 0;
    /// The fraction of the runner's motion that the particles follow.
    double drift = 0;
    std::array<std::uint32_t, 3> colours{};
};

/// Indexed by `Effect::Kind`.
constexpr auto bursts = std::to_array<Burst>({
    {10, 18, 2, 10, 175, 34, 6, 8, 0.7, {0xffffff, 0xfff3dc, 0xc9ab8a}},
    {18, 20, 4, 40, 170, 85, 0, 7, 0.92, {0x5ff2d0, 0xffffff, 0x12b5a8}},
    {8, 4, 24, 90, 190, 45, 22, 10, 0.88, {0x6f6888, 0x4a4364, 0xff7a7a}},
    {16, 38, 30, 20, 250, 70, 34, 7, 1, {0xffc83d, 0xffffff, 0xe8354a}},
    {70, 22, 40, 35, 145, 330, 240, 7, 1, {0xffc83d, 0xff74bd, 0x3fd6f2}},
});

void fill_square(Canvas& canvas, double centre_x, double centre_y, double side, Colour colour) {
    const int size = std::max(round_to_pixel(side), 1);
    canvas.fill_rect({round_to_pixel(centre_x) - size / 2, round_to_pixel(centre_y) - size / 2, size, size},
                     colour);
}

void paint_burst(Canvas& canvas, const Viewport& viewport, const Effect& effect, double runner_x) {
    const Burst& burst = bursts.at(std::to_underlying(effect.kind));
    const double spread = 1 - std::pow(1 - effect.age, 3);
    const auto salt = static_cast<std::uint64_t>(effect.x);
    for (int index = 0; index < burst.particle_count; ++index) {
        const double angle = (burst.min_angle + hash_slot(index, salt, burst.max_angle - burst.min_angle)) *
                             std::numbers::pi / 180;
        const double distance = burst.radius * spread * (35 + hash_slot(index, salt + 1, 65)) / 100;
        const double x =
            std::lerp(effect.x, runner_x, burst.drift) + burst.origin_x + distance * std::cos(angle);
        const double height = effect.height + burst.origin_height + distance * std::sin(angle) -
                              burst.drop * effect.age * effect.age;
        fill_square(
            canvas, viewport.to_screen_x(x), viewport.to_screen_y(std::max(height, 0.0)),
            burst.particle_size * (1 - effect.age * effect.age) * viewport.scale,
            Colour::from_rgb(burst.colours.at(static_cast<std::size_t>(index) % burst.colours.size())));
    }
}

/// Puffs that leave the feet at fixed distances, so they need no state.
void paint_dust_trail(Canvas& canvas, const RunnerView& runner, double x, double ground_y, double scale) {
    constexpr double stride = 90;
    constexpr int puff_count = 3;
    for (int puff = 0; puff < puff_count; ++puff) {
        const double age =
            (puff + std::fmod(runner.x + 17.0 * static_cast<double>(runner.seat), stride) / stride) /
            puff_count;
        fill_square(canvas, x + (10 - 46 * age) * scale, ground_y - (3 + 9 * age) * scale,
                    (4 + 7 * age) * scale, canvas.palette.foreground.with_opacity(0.9 * (1 - age)));
    }
}

/// Streaks behind the runner, longer at each boost level. They flicker unless motion is reduced.
void paint_boost_flame(Canvas& canvas, const Scene& scene, const RunnerView& runner, double x, double bottom,
                       double scale) {
    constexpr std::array lengths{0.45, 0.8, 1.0, 0.7, 0.4};
    const bool is_ducking = runner.pose == art::Sprite::duck_a || runner.pose == art::Sprite::duck_b;
    const Colour colour =
        runner.boost == scene.max_boost ? Colour::from_rgb(0xff8a1f) : Colour::from_rgb(0x12c4b4);
    const int thickness = std::max(round_to_pixel(4 * scale), 1);
    int y = round_to_pixel(bottom - (is_ducking ? 27 : 31) * scale);
    for (const double length : lengths) {
        const int flicker = scene.reduced_motion ? 0 : hash_slot(scene.tick / 3 + y, runner.seat, 14);
        const int width = round_to_pixel((length * (10 + 15 * runner.boost) + flicker + 8) * scale);
        const int right = round_to_pixel(x + 10 * scale);
        canvas.fill_rect({right - width, y, width, thickness}, colour);
        if (length > 0.5)
            canvas.fill_rect({right - width * 2 / 3, y, width * 2 / 3, thickness},
                             colour.blend_with(Colour::from_rgb(0xffffc8), 0.7));
        y += thickness;
    }
}

void paint_speed_lines(Canvas& canvas, const Viewport& viewport, const Scene& scene) {
    const double strength = static_cast<double>(scene.focused_runner.boost) / scene.max_boost;
    viewport.for_each_slot(70, 2.4, [&](std::int64_t slot, double x) {
        if (hash_slot(slot, 20, 100) >= 100 * strength) return;
        canvas.fill_rect(
            {round_to_pixel(x), viewport.track_y * (25 + hash_slot(slot, 21, 72)) / 100,
             viewport.to_screen_length(30 + hash_slot(slot, 22, 40)), viewport.to_screen_length(2)},
            canvas.palette.foreground.with_opacity(0.7));
    });
}

}  // namespace

void paint_runner(Canvas& canvas, const Scene& scene, const RunnerView& runner, double x, double ground_y,
                  double scale) {
    const double bottom = ground_y - runner.height * scale;
    const double shadow_width = std::max(36 - runner.height / 8, 16.0) * scale;
    canvas.draw_mask(TextureAtlas::get_instance().disc,
                     {round_to_pixel(x + 19 * scale - shadow_width / 2), round_to_pixel(ground_y - 3 * scale),
                      round_to_pixel(shadow_width), round_to_pixel(8 * scale)},
                     canvas.palette.ink.with_opacity(0.3));
    const bool is_moving = runner.pose != art::Sprite::stand && runner.pose != art::Sprite::blink &&
                           runner.pose != art::Sprite::dead;
    if (is_moving && runner.pose != art::Sprite::jump && !scene.reduced_motion)
        paint_dust_trail(canvas, runner, x, ground_y, scale);
    if (is_moving && runner.boost > 0) paint_boost_flame(canvas, scene, runner, x, bottom, scale);
    // A jump takes the focused runner in front of its rivals, from which the halo separates it.
    const bool has_halo = &runner == &scene.focused_runner && !scene.rivals.empty() && !scene.is_idle;
    canvas.draw_runner(runner.pose, runner.appearance, x, bottom, scale, runner.squash,
                       canvas.palette.foreground.with_opacity(has_halo ? 1 : 0));
}

void paint_effects(Canvas& canvas, const Viewport& viewport, const Scene& scene) {
    if (scene.reduced_motion) return;
    if (scene.max_boost > 0 && scene.focused_runner.pose != art::Sprite::stand)
        paint_speed_lines(canvas, viewport, scene);
    for (const Effect& effect : scene.effects) paint_burst(canvas, viewport, effect, scene.focused_runner.x);
}

void paint_scene_transition(Canvas& canvas, double remaining) {
    constexpr int bar_count = 12;
    for (int bar = 0; bar < bar_count; ++bar) {
        // The bottom bar leads, so that the track is uncovered first.
        const double cover = std::clamp(1.6 * remaining - 0.6 * bar / (bar_count - 1), 0.0, 1.0);
        const int top = canvas.height * bar / bar_count;
        const Rect area{0, top, round_to_pixel(canvas.width * cover * cover),
                        canvas.height * (bar + 1) / bar_count - top};
        canvas.fill_rect(area, canvas.palette.panel);
        if (area.width > 0)
            canvas.fill_rect({area.width, top, 4 * canvas.unit, area.height}, canvas.palette.accent);
    }
}

}  // namespace stampede::client
