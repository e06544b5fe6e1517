#include "client/core/render/backdrop_painter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/art/scenery.hpp"

namespace stampede::client {
namespace {

Colour blend_scenery_colour(const Scene& scene, std::uint32_t art::Scenery::* member,
                            std::uint32_t night_rgb) {
    const art::BiomeBlend biomes = art::find_biomes_at(scene.focused_runner.x);
    return Colour::from_rgb(art::get_scenery(biomes.current).*member)
        .blend_with(Colour::from_rgb(art::get_scenery(biomes.next).*member), biomes.fraction)
        .blend_with(Colour::from_rgb(night_rgb), 0.85 * scene.darkness);
}

class BackdropPainter {
public:
    BackdropPainter(Canvas& canvas, const Viewport& viewport, const Scene& scene,
                    const SceneryColours& colours)
        : canvas_(canvas),
          viewport_(viewport),
          scene_(scene),
          colours_(colours),
          texel_(std::clamp(round_to_pixel(viewport.horizon_y / 105.0), 1,
                            viewport.to_screen_length(canvas.is_portrait() ? 4.5 : 3))),
          scroll_(scene.reduced_motion ? 0 : scene.focused_runner.x * viewport.scale) {}

    void paint_layers() {
        paint_sky();
        paint_sun_and_stars();
        paint_clouds();
        // A landscape sinks below the horizon as the next one rises, so that no layer is ever translucent.
        const art::BiomeBlend biomes = art::find_biomes_at(scene_.focused_runner.x);
        const double fraction = scene_.reduced_motion ? std::round(biomes.fraction) : biomes.fraction;
        const auto paint_layer = [&](Rect TextureAtlas::SceneryMasks::* mask, double scroll, double height,
                                     Colour colour) {
            const auto& sceneries = TextureAtlas::get_instance().sceneries;
            paint_tiles(sceneries.at(std::to_underlying(biomes.current)).*mask, scroll,
                        height * (1 - fraction * fraction), colour);
            paint_tiles(sceneries.at(std::to_underlying(biomes.next)).*mask, scroll,
                        height * fraction * (2 - fraction), colour);
        };
        using Masks = TextureAtlas::SceneryMasks;
        paint_layer(&Masks::ridge, 0.02 * scroll_ + 150 * texel_, 0.75,
                    colours_.ridge.blend_with(colours_.horizon, 0.6));
        paint_layer(&Masks::ridge, 0.05 * scroll_, 1, colours_.ridge);
        paint_layer(&Masks::ridge_highlight, 0.05 * scroll_, 1, colours_.ridge_highlight);
        paint_layer(&Masks::treeline, 0.22 * scroll_, 1, colours_.treeline);
    }

private:
    void paint_sky() {
        constexpr int band_count = 14;
        for (int band = 0; band < band_count; ++band) {
            const int top = viewport_.horizon_y * band / band_count;
            canvas_.fill_rect(
                {0, top, canvas_.width, viewport_.horizon_y * (band + 1) / band_count - top},
                colours_.zenith.blend_with(colours_.horizon, std::min(std::pow(band / 12.0, 1.5), 1.0)));
        }
    }

    void paint_sun_and_stars() {
        const int x = canvas_.width * 72 / 100;
        const int y = viewport_.horizon_y - 52 * texel_;
        const Rect sun{x - 12 * texel_, y - 12 * texel_, 24 * texel_, 24 * texel_};
        const Colour sunlight = colours_.sun.with_opacity(1 - scene_.darkness);
        const Rect& disc = TextureAtlas::get_instance().disc;
        canvas_.draw_mask(disc, sun.inflate_by(12 * texel_), sunlight.with_opacity(0.1));
        canvas_.draw_mask(disc, sun.inflate_by(5 * texel_), sunlight.with_opacity(0.2));
        canvas_.draw_mask(disc, sun, sunlight);
        if (scene_.darkness <= 0) return;

        const Colour moonlight = Colour::from_rgb(0xf3e9c0).with_opacity(scene_.darkness);
        constexpr int star_count = 48;
        for (int star = 0; star < star_count; ++star) {
            const int size = std::max(texel_ / (1 + star % 2), 1);
            canvas_.fill_rect({canvas_.width * hash_slot(star, 1, 1000) / 1000,
                               viewport_.horizon_y * hash_slot(star, 2, 800) / 1000, size, size},
                              moonlight.with_opacity(0.8));
        }
        canvas_.draw_sprite(art::Sprite::moon, x - 6 * texel_, y, texel_ / 2.0,
                            {moonlight, {.alpha = 0}, {.alpha = 0}});
    }

    void paint_clouds() {
        const Colour colour = colours_.sun.blend_with(colours_.horizon, 0.25 + 0.6 * scene_.darkness);
        const int spacing = 85 * texel_;
        const double start = 0.035 * scroll_;
        const int min_height = 34 * texel_;
        for (auto slot = static_cast<int>(start / spacing) - 1; slot * spacing - start < canvas_.width;
             ++slot) {
            const int height = min_height + std::max(viewport_.horizon_y - min_height - 20 * texel_, 0) *
                                                hash_slot(slot, 4, 100) / 100;
            canvas_.draw_sprite(art::Sprite::cloud, slot * spacing - start + hash_slot(slot, 3, 45) * texel_,
                                viewport_.horizon_y - height, texel_ / 2.0,
                                {colour.with_opacity(0.8), colours_.ridge, {.alpha = 0}});
        }
    }

    /// Repeats `source` along the horizon, with the fraction `visible` of its height above it.
    void paint_tiles(const Rect& source, double scroll, double visible, Colour colour) {
        if (visible <= 0) return;
        const int width = source.width * texel_;
        const int height = source.height * texel_;
        const int top = viewport_.horizon_y - round_to_pixel(height * visible);
        for (int x = -(round_to_pixel(scroll) % width); x < canvas_.width; x += width)
            canvas_.draw_mask(source, {x, top, width, height}, colour);
    }

    Canvas& canvas_;
    const Viewport& viewport_;
    const Scene& scene_;
    const SceneryColours& colours_;
    /// Screen pixels per texel of the backdrop.
    int texel_;
    /// How far the ground has moved, in screen pixels. Each layer moves by a fraction of it.
    double scroll_;
};

}  // namespace

SceneryColours::SceneryColours(const Scene& scene)
    : zenith(blend_scenery_colour(scene, &art::Scenery::zenith, 0x080a24)),
      horizon(blend_scenery_colour(scene, &art::Scenery::horizon, 0x27306b)),
      sun(blend_scenery_colour(scene, &art::Scenery::sun, 0x8f97c9)),
      ridge(blend_scenery_colour(scene, &art::Scenery::ridge, 0x1a2050)),
      ridge_highlight(blend_scenery_colour(scene, &art::Scenery::ridge_highlight, 0x56619f)),
      treeline(blend_scenery_colour(scene, &art::Scenery::treeline, 0x11163a)),
      field(blend_scenery_colour(scene, &art::Scenery::field, 0x2f3d6e)),
      // The track stays light, so that obstacles keep their contrast at night.
      track(blend_scenery_colour(scene, &art::Scenery::track, 0x8c93c4)) {}

void paint_sky_and_landscape(Canvas& canvas, const Viewport& viewport, const Scene& scene,
                             const SceneryColours& colours) {
    BackdropPainter(canvas, viewport, scene, colours).paint_layers();
}

}  // namespace stampede::client
