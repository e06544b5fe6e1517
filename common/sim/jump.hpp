// A runner's vertical motion.
#pragma once

#include <array>
#include <cstdint>

#include "common/sim/keys.hpp"
#include "common/sim/rules.hpp"

namespace stampede::sim {

struct JumpState {
    Pixels height = 0;
    /// Micropixels per tick, positive upwards.
    std::int32_t velocity = 0;
    /// Ticks since take-off; 0 on the ground. A body at height 0 can still be in the air.
    Tick air_ticks = 0;
    /// The remaining lifetime of a buffered jump press.
    Tick buffered_ticks = 0;
    /// The keys of the last tick.
    Keys keys;
    /// The jump key has been released at least once during this jump.
    bool released = false;
    bool fast_falling = false;

    [[nodiscard]] bool is_airborne() const { return air_ticks > 0; }
    [[nodiscard]] bool is_ducking() const { return keys.duck && !is_airborne(); }

    bool operator==(const JumpState&) const = default;
};

/// Advances `body` by one tick at the horizontal `speed`. Returns whether any of the tick was airborne.
bool step_jump(JumpState& body, Keys keys, const DifficultyParameters& parameters, Micropixels speed);

/// A press duration longer than the ascent of every jump and shorter than every full jump.
inline constexpr Tick full_press_ticks = 28;

/// The heights of one jump, from the tick of the press to the tick of the landing.
struct JumpArc {
    std::array<Pixels, 64> heights{};
    Tick ticks = 0;

    /// `tick` counts from 1.
    [[nodiscard]] Pixels at(Tick tick) const { return heights.at(static_cast<std::size_t>(tick - 1)); }
    /// The first tick at the greatest height.
    [[nodiscard]] Tick find_peak_tick() const;
};

/// Simulates the jump produced by holding the key for `press_ticks`.
JumpArc trace_jump(const DifficultyParameters& parameters, Micropixels speed, Tick press_ticks);

}  // namespace stampede::sim
