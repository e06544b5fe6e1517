#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace stampede::art {

/// Returns 0xRRGGBB from the Okabe-Ito colour-blind-safe palette, without its yellow, which has too little
/// contrast with the sky. Colours repeat, so rivals also have numbered badges.
constexpr std::uint32_t get_rival_colour(std::size_t seat) {
    constexpr std::array<std::uint32_t, 6> colours{0x0072b2, 0xe69f00, 0x009e73,
                                                   0xcc79a7, 0x56b4e9, 0xd55e00};
    return colours.at(seat % colours.size());
}

}  // namespace stampede::art
