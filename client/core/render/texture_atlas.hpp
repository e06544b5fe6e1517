#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "client/core/render/draw_list.hpp"
#include "common/art/appearance.hpp"
#include "common/art/scenery.hpp"
#include "common/art/sprites.hpp"

namespace stampede::client {

/// All sprites and glyphs in one white texture with alpha, so that a frame needs one draw call. An image of
/// several colours is several masks, which are drawn over each other.
class TextureAtlas {
public:
    static constexpr int side_length = 512;

    struct Masks {
        /// Every texel that is not transparent.
        Rect body;
        /// The `background` texels, and translucently the `tint` texels.
        Rect highlight;
        /// The `ink` texels and the border around `body`, so it is 1 texel larger on each side.
        Rect outline;
    };

    struct SceneryMasks {
        Rect ridge;
        Rect ridge_highlight;
        Rect treeline;
    };

    static const TextureAtlas& get_instance();

    /// RGBA, 8 bits per channel, in row-major order.
    std::vector<std::uint8_t> pixels =
        std::vector<std::uint8_t>(std::size_t{4} * side_length * side_length, 0);
    /// A fully opaque region, for filling rectangles.
    Rect solid;
    Rect disc;
    std::array<Masks, art::sprite_count> sprites;
    std::array<Masks, art::hat_names.size()> hats;
    /// The head of the standing runner.
    Masks head;
    std::array<SceneryMasks, art::biome_count> sceneries;
    std::map<char32_t, Rect> glyphs;

private:
    enum class Layer : std::uint8_t { body, highlight, outline };

    TextureAtlas();
    static std::uint8_t get_texel_alpha(const art::Bitmap& bitmap, Layer layer, int column, int row);
    Rect add_mask(const art::Bitmap& bitmap, Layer layer);
    Masks add_masks(const art::Bitmap& bitmap);

    Rect last_region_;
    int shelf_bottom_ = 0;
};

}  // namespace stampede::client
