#include "client/core/render/track_painter.hpp"

#include <algorithm>

namespace stampede::client {
namespace {

class TrackPainter {
public:
    TrackPainter(Canvas& canvas, const Viewport& viewport, const Scene& scene, const SceneryColours& colours)
        : canvas_(canvas),
          viewport_(viewport),
          scene_(scene),
          colours_(colours),
          texel_(viewport.to_screen_length(art::texel_size)) {}

    void paint_layers() {
        paint_field();
        paint_surface();
        paint_ground();
        for (const BoostPad& pad : scene_.boost_pads) paint_boost_pad(pad);
        if (scene_.is_idle) return;
        paint_cross_line(sim::runner_width, 4 * texel_, canvas_.palette.foreground, viewport_.track_bottom);
        if (scene_.finish_x) paint_finish_gate(*scene_.finish_x);
    }

private:
    void fill_rows(int top, int bottom, Colour colour) {
        canvas_.fill_rect({0, top, canvas_.width, bottom - top}, colour);
    }

    /// Paints a band of `width` screen pixels from the horizon to `bottom`, beginning at the world's `x`.
    void paint_cross_line(double x, int width, Colour colour, int bottom) {
        const int step = std::max(3 * texel_, (bottom - viewport_.horizon_y) / 28);
        for (int y = viewport_.horizon_y; y < bottom; y += step)
            canvas_.fill_rect(
                {round_to_pixel(viewport_.to_screen_x(x, y)), y, width, std::min(step, bottom - y)}, colour);
    }

    void paint_field() {
        const int depth = viewport_.track_y - viewport_.horizon_y;
        fill_rows(viewport_.horizon_y, viewport_.track_y, colours_.field);
        if (!scene_.reduced_motion) {
            constexpr double stripe_spacing = 320;
            viewport_.for_each_slot(stripe_spacing, 1, [&](std::int64_t slot, double /*x*/) {
                paint_cross_line(static_cast<double>(slot) * stripe_spacing,
                                 viewport_.to_screen_length(stripe_spacing / 2),
                                 colours_.field.blend_with(colours_.track, 0.14), viewport_.track_y);
            });
        }
        const Colour tuft = colours_.field.blend_with(colours_.treeline, 0.45);
        viewport_.for_each_slot(31, 1, [&](std::int64_t slot, double x) {
            const int left = round_to_pixel(x) + hash_slot(slot, 5, 12) * texel_;
            const int y = viewport_.horizon_y + depth * hash_slot(slot, 6, 96) / 100;
            canvas_.fill_rect({left, y, (2 + hash_slot(slot, 7, 4)) * texel_, texel_}, tuft);
        });
        fill_rows(viewport_.horizon_y, viewport_.horizon_y + 2 * texel_, tuft);
    }

    void paint_surface() {
        const Colour shade = colours_.track.blend_with(colours_.treeline, 0.16);
        fill_rows(viewport_.track_y, viewport_.track_bottom, colours_.track);
        fill_rows(viewport_.track_y - texel_, viewport_.track_y,
                  colours_.field.blend_with(colours_.treeline, 0.5));
        fill_rows(viewport_.track_y, viewport_.track_y + texel_, shade);
        fill_rows(viewport_.ground_y - texel_, viewport_.track_bottom, shade);
        viewport_.for_each_slot(41, 1, [&](std::int64_t slot, double x) {
            canvas_.fill_rect({round_to_pixel(x) + hash_slot(slot, 8, 14) * texel_,
                               round_to_pixel(viewport_.to_screen_y(8 + hash_slot(slot, 9, 42))),
                               (1 + hash_slot(slot, 10, 4)) * texel_, texel_},
                              shade);
        });
    }

    /// The ground is dark in every biome, because the HUD's text is drawn on it.
    void paint_ground() {
        const Colour soil = canvas_.palette.panel.blend_with(colours_.treeline, 0.16);
        const Colour crust = soil.blend_with(colours_.track, 0.3);
        const int top = viewport_.track_bottom;
        fill_rows(top, canvas_.height, soil);
        fill_rows(top, top + texel_, crust);
        viewport_.for_each_slot(29, 1, [&](std::int64_t slot, double x) {
            const int left = round_to_pixel(x) + hash_slot(slot, 11, 6) * texel_;
            canvas_.fill_rect({left, top + texel_, (3 + hash_slot(slot, 12, 7)) * texel_, texel_}, crust);
            canvas_.fill_rect({left, top + (canvas_.height - top) * (15 + hash_slot(slot, 13, 85)) / 100,
                               (2 + hash_slot(slot, 14, 3)) * texel_, texel_},
                              soil.blend_with(crust, 0.22));
        });
    }

    void paint_boost_pad(const BoostPad& pad) {
        const int left = round_to_pixel(viewport_.to_screen_x(pad.left));
        const int top = viewport_.ground_y - texel_;
        const Rect area{left, top, viewport_.to_screen_length(pad.right - pad.left),
                        viewport_.track_bottom - top};
        for (int step = 1; step <= 3; ++step)
            canvas_.fill_rect({left, top - 2 * step * texel_, area.width, 2 * step * texel_},
                              canvas_.palette.gain.with_opacity(0.2));
        canvas_.fill_rect(area, canvas_.palette.gain.blend_with(canvas_.palette.ink, 0.55));
        const int row_height = std::max(area.height / 5, 1);
        for (int x = left + texel_; x + 5 * texel_ <= area.get_right(); x += 6 * texel_) {
            for (int row = 0; row < 5; ++row)
                canvas_.fill_rect(
                    {x + std::min(row, 4 - row) * texel_, top + row * row_height, 3 * texel_, row_height},
                    canvas_.palette.gain);
        }
    }

    /// Repeats `cell` to the right, in alternating colours.
    void paint_chequers(const Rect& cell, int column_count, int row) {
        for (int column = 0; column < column_count; ++column)
            canvas_.fill_rect({cell.x + column * cell.width, cell.y, cell.width, cell.height},
                              (row + column) % 2 == 0 ? canvas_.palette.ink : canvas_.palette.foreground);
    }

    void paint_finish_gate(double x) {
        const Palette& palette = canvas_.palette;
        const int size = 4 * texel_;
        if (viewport_.to_screen_x(x) > canvas_.width + 60 * canvas_.unit) return;
        for (int y = viewport_.track_bottom - texel_; y >= viewport_.horizon_y; y -= texel_)
            paint_chequers({round_to_pixel(viewport_.to_screen_x(x, y)), y, size, texel_}, 3, y / size);

        // The gate stands at the far end of the line, so that it is behind every runner.
        const int centre = round_to_pixel(viewport_.to_screen_x(x, viewport_.horizon_y)) + 3 * size / 2;
        const int text_size = std::max(texel_, canvas_.unit);
        const int top = viewport_.horizon_y - 42 * text_size;
        const Rect sign{centre - 24 * text_size, top, 48 * text_size, 19 * text_size};
        for (const int post_x : {sign.x - 2 * text_size, sign.get_right() - text_size}) {
            const Rect post{post_x, top - 3 * text_size, 3 * text_size, 47 * text_size};
            canvas_.fill_rect(post.inflate_by(text_size), palette.ink);
            canvas_.fill_rect(post, palette.foreground);
            for (int y = post.y; y < post.get_bottom() - 4 * text_size; y += 8 * text_size)
                canvas_.fill_rect({post.x, y, post.width, 4 * text_size}, Colour::from_rgb(0xe8354a));
        }
        canvas_.fill_rect(sign.inflate_by(text_size), palette.ink);
        canvas_.fill_rect(sign, Colour::from_rgb(0xe8354a));
        for (int edge = 0; edge < 2; ++edge)
            paint_chequers({sign.x, top + edge * 16 * text_size, 3 * text_size, 3 * text_size}, 16, edge);
        canvas_.draw_text("FINISH", centre, top + 6 * text_size, palette.foreground, Align::centre,
                          text_size);
    }

    Canvas& canvas_;
    const Viewport& viewport_;
    const Scene& scene_;
    const SceneryColours& colours_;
    /// Screen pixels per texel.
    int texel_;
};

}  // namespace

void paint_track(Canvas& canvas, const Viewport& viewport, const Scene& scene,
                 const SceneryColours& colours) {
    TrackPainter(canvas, viewport, scene, colours).paint_layers();
}

}  // namespace stampede::client
