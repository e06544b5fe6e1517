// The drawing commands of one frame, independent of any graphics API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace stampede::client {

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    /// From 0xRRGGBB.
    static constexpr Colour from_rgb(std::uint32_t rgb) {
        return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
                static_cast<std::uint8_t>(rgb)};
    }

    [[nodiscard]] constexpr Colour with_opacity(double opacity) const {
        return {red, green, blue, static_cast<std::uint8_t>(alpha * opacity)};
    }

    [[nodiscard]] constexpr Colour blend_with(Colour other, double fraction) const {
        const auto blend = [fraction](std::uint8_t from, std::uint8_t to) {
            return static_cast<std::uint8_t>(from + (to - from) * fraction);
        };
        return {blend(red, other.red), blend(green, other.green), blend(blue, other.blue), alpha};
    }

    bool operator==(const Colour&) const = default;
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] int get_right() const { return x + width; }
    [[nodiscard]] int get_bottom() const { return y + height; }
    [[nodiscard]] Rect inflate_by(int margin) const {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }
    [[nodiscard]] bool contains(int point_x, int point_y) const {
        return intersects({point_x, point_y, 1, 1});
    }
    [[nodiscard]] bool intersects(const Rect& other) const {
        return x < other.get_right() && other.x < get_right() && y < other.get_bottom() &&
               other.y < get_bottom();
    }

    bool operator==(const Rect&) const = default;
};

struct DrawList {
    /// Draws the TextureAtlas region `source`, multiplied by `colour`, into the screen area `destination`.
    struct Quad {
        Rect destination;
        Rect source;
        Colour colour;
    };

    /// A run of code points that the built-in font lacks, in visual order, to be drawn with a system font.
    struct FallbackText {
        /// It is drawn after this many elements of `quads`, and before the rest.
        std::size_t preceding_quad_count = 0;
        int x = 0;
        int baseline = 0;
        int font_size = 0;
        std::u32string text;
        Colour colour;
    };

    Colour background;
    std::vector<Quad> quads;
    std::vector<FallbackText> fallback_texts;
};

}  // namespace stampede::client
