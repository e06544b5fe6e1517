#include "client/core/render/texture_atlas.hpp"

#include <algorithm>
#include <string>

#include "common/art/font.hpp"
#include "common/art/hats.hpp"
#include "common/util/assert.hpp"

namespace stampede::client {
namespace {

constexpr std::uint8_t opaque_alpha = 255;
constexpr std::uint8_t tint_alpha = 105;

art::Bitmap make_head_bitmap() {
    art::Bitmap head = art::get_bitmap(art::Sprite::stand);
    head.rows.resize(9);
    for (std::string& row : head.rows) row = row.substr(10, 11);
    return head;
}

}  // namespace

const TextureAtlas& TextureAtlas::get_instance() {
    static const TextureAtlas atlas;
    return atlas;
}

TextureAtlas::TextureAtlas() {
    // Images of similar height are added together, which wastes the least of each shelf.
    for (std::size_t index = 0; index < sceneries.size(); ++index) {
        const art::Bitmap& ridge = art::get_scenery(static_cast<art::Biome>(index)).ridge_bitmap;
        sceneries.at(index) = {add_mask(ridge, Layer::body), add_mask(ridge, Layer::highlight)};
    }
    for (std::size_t index = 0; index < sceneries.size(); ++index) {
        sceneries.at(index).treeline =
            add_mask(art::get_scenery(static_cast<art::Biome>(index)).treeline_bitmap, Layer::body);
    }
    for (std::size_t index = 0; index < sprites.size(); ++index)
        sprites.at(index) = add_masks(art::get_bitmap(static_cast<art::Sprite>(index)));
    disc = add_mask(art::make_disc(24), Layer::body);
    head = add_masks(make_head_bitmap());
    for (std::size_t index = 0; index < hats.size(); ++index)
        hats.at(index) = add_masks(art::get_hat(index).bitmap);
    for (const auto& [code_point, bitmap] : art::get_glyphs())
        glyphs[code_point] = add_mask(bitmap, Layer::body);
    solid = add_mask({{"###", "###", "###"}}, Layer::body).inflate_by(-1);
}

std::uint8_t TextureAtlas::get_texel_alpha(const art::Bitmap& bitmap, Layer layer, int column, int row) {
    const char texel = bitmap.at(column, row);
    const auto is_filled = [&](int right, int down) {
        return bitmap.at(column + right, row + down) != art::Bitmap::transparent;
    };
    bool is_opaque = is_filled(0, 0);
    if (layer == Layer::highlight) {
        if (texel == art::Bitmap::tint) return tint_alpha;
        is_opaque = texel == art::Bitmap::background;
    } else if (layer == Layer::outline) {
        is_opaque = is_opaque ? texel == art::Bitmap::ink
                              : is_filled(-1, 0) || is_filled(1, 0) || is_filled(0, -1) || is_filled(0, 1);
    }
    return is_opaque ? opaque_alpha : 0;
}

TextureAtlas::Masks TextureAtlas::add_masks(const art::Bitmap& bitmap) {
    return {add_mask(bitmap, Layer::body), add_mask(bitmap, Layer::highlight),
            add_mask(bitmap, Layer::outline)};
}

Rect TextureAtlas::add_mask(const art::Bitmap& bitmap, Layer layer) {
    const int margin = layer == Layer::outline ? 1 : 0;
    const int width = bitmap.get_width() + 2 * margin;
    const int height = bitmap.get_height() + 2 * margin;
    // Shelf packing, with a 1-pixel gutter so that sampling never bleeds from an adjacent region.
    last_region_ = {last_region_.get_right() + 1, last_region_.y, width, height};
    if (last_region_.get_right() > side_length) last_region_ = {1, shelf_bottom_ + 1, width, height};
    shelf_bottom_ = std::max(shelf_bottom_, last_region_.get_bottom());
    STAMPEDE_ASSERT(shelf_bottom_ <= side_length);
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            const auto offset =
                static_cast<std::size_t>((last_region_.y + row) * side_length + last_region_.x + column) * 4;
            pixels[offset] = pixels[offset + 1] = pixels[offset + 2] = opaque_alpha;
            pixels[offset + 3] = get_texel_alpha(bitmap, layer, column - margin, row - margin);
        }
    }
    return last_region_;
}

}  // namespace stampede::client
