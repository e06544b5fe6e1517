// A runner's colour and hat. They are cosmetic, and never affect a run.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace stampede::art {

/// The protocol transmits indices into these two lists, so new entries go at the end.
inline constexpr auto colour_names = std::to_array<std::string_view>(
    {"red", "blue", "yellow", "violet", "orange", "cyan", "pink", "lime", "white", "teal", "brown", "slate"});
inline constexpr auto hat_names =
    std::to_array<std::string_view>({"none", "cap", "top hat", "crown", "party", "viking", "bow", "cowboy",
                                     "wizard", "mohawk", "halo", "chef"});

struct Appearance {
    /// An index into `colour_names`.
    std::uint8_t colour = 0;
    /// An index into `hat_names`.
    std::uint8_t hat = 0;
    /// Distinguishes runners of one colour: 0 is the colour itself, 1 is darker and 2 is lighter. Only
    /// `assign_appearances` sets it.
    std::uint8_t shade = 0;

    bool operator==(const Appearance&) const = default;
};

/// The body colour, as 0xRRGGBB.
std::uint32_t get_body_rgb(Appearance appearance);

/// Returns one appearance for each element of `choices`. A choice is kept, in another shade if an earlier
/// runner has that colour. A runner with no choice gets the least used colour, and a hat that no runner of
/// that colour has.
std::vector<Appearance> assign_appearances(std::span<const std::optional<Appearance>> choices);

}  // namespace stampede::art
