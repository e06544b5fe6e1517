#include "common/art/appearance.hpp"

#include <algorithm>
#include <bitset>
#include <cstddef>

namespace stampede::art {
namespace {

constexpr std::size_t shade_count = 3;

/// Indexed by colour, and then by shade.
constexpr std::array<std::array<std::uint32_t, shade_count>, colour_names.size()> body_colours{{
    {0xee3b3b, 0x9e1c30, 0xff8f80},
    {0x3478f6, 0x2440a8, 0x92b8ff},
    {0xffd426, 0xb39312, 0xfff09a},
    {0xa259f0, 0x62309e, 0xd0aaff},
    {0xff8a1f, 0xc24f0a, 0xffc085},
    {0x3fd6f2, 0x1583ad, 0xb0f2ff},
    {0xff74bd, 0xc02582, 0xffc2e2},
    {0xb4ec34, 0x6b8f1a, 0xdfffa0},
    {0xf4f1ea, 0xaaa59e, 0xd8dcf0},
    {0x14b896, 0x0b6b66, 0x86e8c8},
    {0xa5683c, 0x64402a, 0xd4a67a},
    {0x66739a, 0x3c4260, 0x9facc8},
}};

}  // namespace

std::uint32_t get_body_rgb(Appearance appearance) {
    return body_colours.at(appearance.colour).at(appearance.shade);
}

std::vector<Appearance> assign_appearances(std::span<const std::optional<Appearance>> choices) {
    std::vector<Appearance> appearances(choices.size());
    std::array<std::size_t, colour_names.size()> use_counts{};
    std::array<std::bitset<hat_names.size()>, colour_names.size()> used_hats;
    const auto assign = [&](std::size_t index, std::size_t colour, std::size_t hat) {
        appearances[index] = {static_cast<std::uint8_t>(colour), static_cast<std::uint8_t>(hat),
                              static_cast<std::uint8_t>(use_counts.at(colour)++ % shade_count)};
        used_hats.at(colour).set(hat);
    };
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (const auto& choice = choices[index]) assign(index, choice->colour, choice->hat);
    }
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (choices[index]) continue;
        const auto colour =
            static_cast<std::size_t>(std::ranges::min_element(use_counts) - use_counts.begin());
        // 5 is coprime to the number of hats, so consecutive runners cycle through all of them.
        std::size_t hat = (5 * index + 3 * use_counts.at(colour) + 1) % hat_names.size();
        while (used_hats.at(colour).test(hat) && !used_hats.at(colour).all())
            hat = (hat + 1) % hat_names.size();
        assign(index, colour, hat);
    }
    return appearances;
}

}  // namespace stampede::art
