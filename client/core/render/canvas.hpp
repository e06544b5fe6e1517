#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "client/core/render/draw_list.hpp"
#include "client/core/render/texture_atlas.hpp"
#include "common/art/appearance.hpp"
#include "common/art/font.hpp"
#include "common/art/sprites.hpp"

namespace stampede::client {

/// Converts UTF-8 `text` to code points in left-to-right display order. The platform supplies it, because
/// bidirectional reordering and shaping need Unicode tables.
using TextShaper = std::u32string (*)(std::string_view text);

enum class Align : std::uint8_t { left, centre, right };

/// The colours that are the same in every biome, by day and by night.
struct Palette {
    /// Outlines, shadows, and text on a light colour.
    Colour ink = Colour::from_rgb(0x1b1530);
    /// The background of text. The next five colours are legible on it.
    Colour panel = Colour::from_rgb(0x292145);
    Colour foreground = Colour::from_rgb(0xfff6e5);
    Colour muted = Colour::from_rgb(0xb3a8d1);
    Colour accent = Colour::from_rgb(0xffc83d);
    Colour gain = Colour::from_rgb(0x5ff2d0);
    Colour loss = Colour::from_rgb(0xff7a7a);
    Colour cactus = Colour::from_rgb(0x1f8a44);
};

inline int round_to_pixel(double value) {
    return static_cast<int>(std::floor(value + 0.5));
}

/// Appends drawing commands to `draw_list`, except those that are wholly off the screen. Coordinates are
/// screen pixels from the top-left corner.
class Canvas {
public:
    /// The line height, as a multiple of `unit`.
    static constexpr int line_height_units = art::glyph_height + 2;

    struct SpriteColours {
        Colour body;
        Colour highlight;
        Colour outline;
    };

    Canvas(int window_width, int window_height, TextShaper shape_text, int min_unit = 1);

    void fill_rect(const Rect& area, Colour colour);
    /// Like `fill_rect`, but without a square of `unit` pixels at each corner.
    void fill_rounded_rect(const Rect& area, Colour colour);
    /// Stretches the atlas region `source` over `area`.
    void draw_mask(const Rect& source, const Rect& area, Colour colour);
    /// Draws `sprite` with its bottom-left corner at (`x`, `bottom`). `scale` is screen pixels per world
    /// pixel.
    void draw_sprite(art::Sprite sprite, double x, double bottom, double scale, const SpriteColours& colours);
    /// Like `draw_sprite`, for a runner and its hat. `squash`, from 0 to 1, makes it lower and wider. `halo`
    /// is the colour of a second outline around its body.
    void draw_runner(art::Sprite pose, art::Appearance appearance, double x, double bottom, double scale,
                     double squash = 0, Colour halo = {.alpha = 0});
    /// Draws a runner's head, 2 cells wide, in a line of text whose capitals begin at `top`.
    void draw_colour_key(art::Appearance appearance, int x, int top);

    /// `top` is the top of a capital letter. `size` is screen pixels per font pixel, and 0 means `unit`.
    /// Returns the bounding box, without descenders.
    Rect draw_text(std::string_view text, int x, int top, Colour colour, Align align = Align::left,
                   int size = 0);
    /// Like `draw_text`, with an outline that keeps it legible on any scenery.
    Rect draw_outlined_text(std::string_view text, int x, int top, Colour colour, Align align, int size);
    /// Like `draw_text`, on a rounded rectangle of `background`, which it returns.
    Rect draw_label(std::string_view text, int x, int top, Colour colour, Colour background, Align align,
                    int size = 0);

    [[nodiscard]] int get_cell_width() const { return art::glyph_advance * unit; }
    [[nodiscard]] int get_line_height() const { return line_height_units * unit; }
    [[nodiscard]] int get_column_count() const { return width / get_cell_width(); }
    [[nodiscard]] bool is_portrait() const { return height > width; }

    int width;
    int height;
    /// Screen pixels per font pixel. An integer keeps glyphs sharp.
    int unit;
    Palette palette;
    DrawList draw_list;

private:
    /// `area` is that of the body.
    void draw_masks(const TextureAtlas::Masks& masks, const Rect& area, const SpriteColours& colours);
    [[nodiscard]] SpriteColours get_runner_colours(art::Appearance appearance) const;

    const TextureAtlas* atlas_ = &TextureAtlas::get_instance();
    TextShaper shape_text_;
};

}  // namespace stampede::client
