#pragma once

#include <cstdint>
#include <optional>

#include "common/sim/random.hpp"
#include "common/sim/runner.hpp"

namespace stampede::sim {

inline constexpr int max_skill = 100;

/// The parameters of a simulated player.
struct PlayStyle {
    /// The required timing margin of a jump. The lowest jump that has it is used, or otherwise a full jump.
    Tick margin_ticks = 1;
    /// The probability that a jump ends in a fast-fall, and the fast-fall's delay after the obstacle.
    int fast_fall_percent = 100;
    Tick fast_fall_delay = 0;
    Tick reaction = reaction_ticks;
    /// The standard deviation of the timing of a press, in tenths of a tick.
    int jitter_tenths = 0;
    /// The probability, per thousand obstacles, that the press is 6 to 20 ticks late.
    int lapses_per_thousand = 0;

    /// `skill` is clamped to the range from 0, a beginner, to `max_skill`, nearly optimal.
    static PlayStyle from_skill(int skill);
    /// A copy with no random variation, for predicting the player's next input.
    [[nodiscard]] PlayStyle remove_errors() const;

    bool operator==(const PlayStyle&) const = default;
};

/// Chooses keys from the obstacles within `view_distance`. The choice depends only on the style, the seed and
/// `runner`, so it can continue a run from any state. Use one instance with only one course.
class Autopilot {
public:
    Autopilot(const PlayStyle& style, std::uint64_t seed) : style_(style), seed_(seed) {}

    /// The keys for the runner's next tick.
    Keys choose_keys(const Runner& runner, const Course& course);

private:
    /// The planned input for one obstacle.
    struct Plan {
        std::uint32_t obstacle = 0;
        int boost = 0;
        Micropixels press_at = 0;
        Tick press_ticks = 0;
        std::optional<Micropixels> fast_fall_at;
    };

    [[nodiscard]] Plan make_plan(std::uint32_t index, int boost, const Course& course) const;
    [[nodiscard]] Micropixels draw_timing_error(Random& random, Micropixels speed) const;

    PlayStyle style_;
    std::uint64_t seed_;
    std::optional<Plan> plan_;
};

}  // namespace stampede::sim
