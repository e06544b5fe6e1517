// The units, modes and constants that every version of the rules shares. rule_set.hpp has what can differ.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>

namespace stampede::sim {

/// A simulation step, or a count of them. Tick 0 is the initial state, and the first step is tick 1.
using Tick = std::int32_t;
using Pixels = std::int32_t;
/// Millionths of a pixel. Speeds are in micropixels per tick.
using Micropixels = std::int64_t;

inline constexpr Tick ticks_per_second = 60;
inline constexpr Micropixels pixel = 1'000'000;

/// The visible distance ahead of a runner's left edge, the same on every display.
inline constexpr Pixels view_distance = 550;
/// The reaction time that the course generator assumes.
inline constexpr Tick reaction_ticks = 12;
/// A jump pressed at most this many ticks before landing is buffered until the landing.
inline constexpr Tick jump_buffer_ticks = 5;
inline constexpr Tick max_run_ticks = 30 * 60 * ticks_per_second;

enum class Mode : std::uint8_t { sprint, survival };
enum class Difficulty : std::uint8_t { relaxed, standard, brutal, classic };

inline constexpr std::array modes{Mode::sprint, Mode::survival};
inline constexpr std::array difficulties{Difficulty::relaxed, Difficulty::standard, Difficulty::brutal,
                                         Difficulty::classic};

constexpr std::string_view get_name(Mode mode) {
    return mode == Mode::sprint ? "sprint" : "survival";
}

constexpr std::string_view get_name(Difficulty difficulty) {
    constexpr std::array<std::string_view, 4> names{"relaxed", "standard", "brutal", "classic"};
    return names.at(std::to_underlying(difficulty));
}

/// Speeds are in micropixels per tick, and `gravity` and `speed_gain` in micropixels per tick squared.
struct DifficultyParameters {
    Micropixels gravity = 0;
    Micropixels takeoff = 0;
    /// The take-off velocity is `takeoff` plus this many tenths of the horizontal speed.
    int takeoff_speed_tenths = 0;
    /// At or above this height, a released jump's velocity is clamped to `rise_limit`.
    Pixels release_height = 35;
    Micropixels rise_limit = 0;
    /// Above this height `rise_limit` applies to every jump.
    Pixels ceiling = std::numeric_limits<Pixels>::max();

    Micropixels start_speed = 0;
    Micropixels speed_gain = 0;
    Micropixels top_speed = 0;

    /// Birds require a score of at least `bird_score` and a speed of at least `bird_speed`.
    int bird_score = 50;
    Micropixels bird_speed = 0;
    /// The generator leaves at least this many consecutive ticks in which to act on each obstacle.
    Tick action_window_ticks = 4;
    /// The length of the boost zone behind an obstacle, in ticks of running on the ground without boost.
    Tick boost_zone_ticks = 0;
};

}  // namespace stampede::sim
