#include "client/core/render/scene_painter.hpp"

#include <algorithm>

#include "client/core/render/backdrop_painter.hpp"
#include "client/core/render/effect_painter.hpp"
#include "client/core/render/rival_painter.hpp"
#include "client/core/render/track_painter.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

/// Draws the runner at twice its size if there is room, as a preview of its colour and hat.
void paint_idle_runner(Canvas& canvas, const Viewport& viewport, const Scene& scene,
                       const std::optional<Rect>& menu_area) {
    for (const double scale : {2 * viewport.scale, viewport.scale}) {
        const int width = round_to_pixel(sim::runner_width * scale);
        const int height = round_to_pixel(1.3 * sim::runner_height * scale);
        const int free_width = menu_area && menu_area->get_bottom() > viewport.ground_y - height
                                   ? menu_area->x
                                   : canvas.width / 3;
        const Rect area{(free_width - width) / 2, viewport.ground_y - height, width, height};
        if (area.x < 0 || (menu_area && area.intersects(*menu_area))) continue;
        paint_runner(canvas, scene, scene.focused_runner, area.x, viewport.ground_y, scale);
        const std::string name = truncate_to_width(
            scene.focused_runner.name, canvas.get_column_count() / (canvas.is_portrait() ? 1 : 3) - 2);
        const int name_width = get_display_width(name) * canvas.get_cell_width();
        canvas.draw_text(name, std::max((free_width - name_width) / 2, 4 * canvas.unit),
                         viewport.track_bottom + 8 * canvas.unit, canvas.palette.foreground);
        return;
    }
}

}  // namespace

void paint_scene(Canvas& canvas, const Viewport& viewport, const Scene& scene,
                 const std::optional<Rect>& menu_area) {
    const SceneryColours colours(scene);
    paint_sky_and_landscape(canvas, viewport, scene, colours);
    paint_track(canvas, viewport, scene, colours);
    paint_rivals(canvas, viewport, scene, colours);
    if (scene.is_idle) return paint_idle_runner(canvas, viewport, scene, menu_area);

    const RunnerView& runner = scene.focused_runner;
    paint_effects(canvas, viewport, scene);
    if (!scene.rivals.empty() && scene.tick < 2 * sim::ticks_per_second) {
        canvas.draw_label(
            "← " + truncate_to_width(runner.name, canvas.get_column_count() / 2),
            round_to_pixel(viewport.to_screen_x(runner.x + sim::runner_width + 10)) + 2 * canvas.unit,
            round_to_pixel(viewport.to_screen_y(26)) - 3 * canvas.unit, canvas.palette.accent,
            canvas.palette.panel, Align::left);
    }
}

void paint_foreground(Canvas& canvas, const Viewport& viewport, const Scene& scene) {
    const RunnerView& runner = scene.focused_runner;
    if (!scene.is_idle)
        paint_runner(canvas, scene, runner, viewport.to_screen_x(runner.x), viewport.ground_y,
                     viewport.scale);
    const Palette& palette = canvas.palette;
    const Canvas::SpriteColours cactus{palette.cactus, Colour::from_rgb(0xc8ff8a), palette.ink};
    // A bird flies in front of the field, so it is dark with a light outline, unlike any runner.
    const Canvas::SpriteColours bird{palette.ink, Colour::from_rgb(0xff5f7e), Colour::from_rgb(0xffffff)};
    for (const sim::Obstacle& obstacle : scene.obstacles) {
        for (const art::PlacedSprite& placed : art::get_obstacle_sprites(obstacle, scene.tick)) {
            canvas.draw_sprite(placed.sprite, viewport.to_screen_x(placed.x), viewport.to_screen_y(placed.y),
                               viewport.scale, obstacle.kind == sim::ObstacleKind::bird ? bird : cactus);
        }
    }
}

}  // namespace stampede::client
