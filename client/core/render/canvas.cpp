#include "client/core/render/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/art/hats.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr std::size_t typical_quad_count = 2048;

/// The short side of a window gets about 300 units. A phone's shape rounds the unit up, since its pixels are
/// small, and any other shape rounds it down.
int choose_unit(int width, int height) {
    const int min_unit = std::min(width, height) >= 300 ? 2 : 1;
    if (height > width) return std::max(std::min((width + 299) / 300, height / 300), min_unit);
    const bool is_phone_shaped = 10 * width >= 19 * height;
    return std::max(std::min(width / 400, (height + (is_phone_shaped ? 130 : 0)) / 300), min_unit);
}

}  // namespace

Canvas::Canvas(int window_width, int window_height, TextShaper shape_text, int min_unit)
    : width(window_width),
      height(window_height),
      unit(std::max(choose_unit(width, height), min_unit)),
      draw_list{palette.panel},
      shape_text_(shape_text) {
    draw_list.quads.reserve(typical_quad_count);
}

void Canvas::draw_mask(const Rect& source, const Rect& area, Colour colour) {
    if (colour.alpha > 0 && area.width > 0 && area.height > 0 && area.intersects({0, 0, width, height}))
        draw_list.quads.push_back({area, source, colour});
}

void Canvas::fill_rect(const Rect& area, Colour colour) {
    draw_mask(atlas_->solid, area, colour);
}

void Canvas::fill_rounded_rect(const Rect& area, Colour colour) {
    fill_rect({area.x + unit, area.y, area.width - 2 * unit, area.height}, colour);
    for (const int x : {area.x, area.get_right() - unit})
        fill_rect({x, area.y + unit, unit, area.height - 2 * unit}, colour);
}

void Canvas::draw_masks(const TextureAtlas::Masks& masks, const Rect& area, const SpriteColours& colours) {
    draw_mask(masks.body, area, colours.body);
    draw_mask(masks.highlight, area, colours.highlight);
    const int texel_width = round_to_pixel(static_cast<double>(area.width) / masks.body.width);
    const int texel_height = round_to_pixel(static_cast<double>(area.height) / masks.body.height);
    draw_mask(masks.outline,
              {area.x - texel_width, area.y - texel_height, area.width + 2 * texel_width,
               area.height + 2 * texel_height},
              colours.outline);
}

void Canvas::draw_sprite(art::Sprite sprite, double x, double bottom, double scale,
                         const SpriteColours& colours) {
    const TextureAtlas::Masks& masks = atlas_->sprites.at(std::to_underlying(sprite));
    const int sprite_height = round_to_pixel(masks.body.height * art::texel_size * scale);
    draw_masks(masks,
               {round_to_pixel(x), round_to_pixel(bottom) - sprite_height,
                round_to_pixel(masks.body.width * art::texel_size * scale), sprite_height},
               colours);
}

Canvas::SpriteColours Canvas::get_runner_colours(art::Appearance appearance) const {
    return {Colour::from_rgb(art::get_body_rgb(appearance)), Colour::from_rgb(0xffffff), palette.ink};
}

void Canvas::draw_runner(art::Sprite pose, art::Appearance appearance, double x, double bottom, double scale,
                         double squash, Colour halo) {
    const TextureAtlas::Masks& body = atlas_->sprites.at(std::to_underlying(pose));
    const double texel_width = art::texel_size * scale * (1 + 0.14 * squash);
    const double texel_height = art::texel_size * scale * (1 - 0.2 * squash);
    // The squash widens the runner backwards, so that its front stays where its hitbox is.
    const int left = round_to_pixel(x - body.body.width * (texel_width - art::texel_size * scale));
    const auto get_area = [&](const Rect& source, int column, int rows_above_feet) {
        const int area_height = round_to_pixel(source.height * texel_height);
        return Rect{left + round_to_pixel(column * texel_width),
                    round_to_pixel(bottom) - round_to_pixel(rows_above_feet * texel_height) - area_height,
                    round_to_pixel(source.width * texel_width), area_height};
    };
    for (const auto& [right, up] : {std::pair{-1, 0}, {1, 0}, {0, 1}})
        draw_mask(body.outline, get_area(body.outline, right - 1, up - 1), halo);
    draw_masks(body, get_area(body.body, 0, 0), get_runner_colours(appearance));

    const TextureAtlas::Masks& masks = atlas_->hats.at(appearance.hat);
    if (masks.body.width == 0) return;
    const art::Hat& hat = art::get_hat(appearance.hat);
    // In every pose, the head's centre is 7 texels from the right edge, and its top row is the second.
    draw_masks(masks, get_area(masks.body, body.body.width - 7 - masks.body.width / 2, body.body.height - 2),
               {Colour::from_rgb(hat.main_rgb), Colour::from_rgb(hat.trim_rgb), palette.ink});
}

void Canvas::draw_colour_key(art::Appearance appearance, int x, int top) {
    const Rect& source = atlas_->head.body;
    draw_masks(atlas_->head, {x, top - unit, source.width * unit, source.height * unit},
               get_runner_colours(appearance));
}

Rect Canvas::draw_text(std::string_view text, int x, int top, Colour colour, Align align, int size) {
    if (size == 0) size = unit;
    const int advance = art::glyph_advance * size;
    const int text_width = std::max(get_display_width(text) * advance - size, 0);
    x -= text_width * static_cast<int>(align) / 2;
    const Rect area{x, top, text_width, art::cap_height * size};

    const auto& glyphs = atlas_->glyphs;
    const std::u32string code_points = shape_text_(text);
    for (auto cursor = code_points.begin(); cursor != code_points.end();) {
        if (const auto glyph = glyphs.find(*cursor); glyph != glyphs.end()) {
            if (*cursor++ != U' ')
                draw_list.quads.push_back(
                    {{x, top, art::glyph_width * size, art::glyph_height * size}, glyph->second, colour});
            x += advance;
            continue;
        }
        const auto end = std::find_if(cursor, code_points.end(),
                                      [&](char32_t code_point) { return glyphs.contains(code_point); });
        const std::u32string run(std::exchange(cursor, end), end);
        // A monospaced font of size `2 * advance` has about the same advance as the built-in font.
        draw_list.fallback_texts.push_back(
            {draw_list.quads.size(), x, area.get_bottom(), 2 * advance, run, colour});
        x += get_display_width(to_utf8(run)) * advance;
    }
    return area;
}

Rect Canvas::draw_outlined_text(std::string_view text, int x, int top, Colour colour, Align align, int size) {
    const int border = std::max(size / 2, 1);
    for (const int right : {-border, border}) {
        for (const int down : {-border, border, 2 * border})
            draw_text(text, x + right, top + down, palette.ink, align, size);
    }
    return draw_text(text, x, top, colour, align, size);
}

Rect Canvas::draw_label(std::string_view text, int x, int top, Colour colour, Colour background, Align align,
                        int size) {
    if (size == 0) size = unit;
    const int text_width = (get_display_width(text) * art::glyph_advance - 1) * size;
    const Rect area{x - text_width * static_cast<int>(align) / 2 - 2 * size, top - 2 * size,
                    text_width + 4 * size, line_height_units * size};
    fill_rounded_rect(area, background);
    draw_text(text, x, top, colour, align, size);
    return area;
}

}  // namespace stampede::client
