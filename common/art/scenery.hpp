// The landscapes that a course passes through. They depend only on the distance, and never affect a run.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/art/bitmap.hpp"

namespace stampede::art {

enum class Biome : std::uint8_t { meadow, canyon, oasis, glacier, volcano };
inline constexpr std::size_t biome_count = 5;
/// In world pixels. A standard Sprint passes through every biome.
inline constexpr double biome_length = 7000;

/// Colours are 0xRRGGBB, by day.
struct Scenery {
    std::uint32_t zenith = 0;
    std::uint32_t horizon = 0;
    std::uint32_t sun = 0;
    std::uint32_t ridge = 0;
    std::uint32_t ridge_highlight = 0;
    std::uint32_t treeline = 0;
    std::uint32_t field = 0;
    std::uint32_t track = 0;
    /// Both bitmaps tile horizontally.
    Bitmap ridge_bitmap;
    Bitmap treeline_bitmap;
};

const Scenery& get_scenery(Biome biome);

/// A cross-fade between two consecutive biomes.
struct BiomeBlend {
    Biome current = Biome::meadow;
    Biome next = Biome::canyon;
    /// The weight of `next`, from 0 to 1.
    double fraction = 0;
};

/// `x` is a distance from the start, in world pixels. The biomes repeat.
BiomeBlend find_biomes_at(double x);

/// A filled circle.
Bitmap make_disc(int diameter);

}  // namespace stampede::art
