// The rules of one mode in one version. A released rule set never changes: a change is a new version.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "common/sim/rules.hpp"
#include "common/sim/speed_curve.hpp"

namespace stampede::sim {

using RulesVersion = std::uint32_t;

/// A bound on `RuleSet::stun_ticks` in any version, for validating a runner's state.
inline constexpr Tick max_stun_ticks = 10 * ticks_per_second;
/// A bound on `RuleSet::max_boost` in any version, for the same purpose.
inline constexpr int max_boost_limit = 8;
/// The speed that each boost level adds, as a percentage of the ground speed without boost.
inline constexpr int boost_level_percent = 5;

/// The mean progress per tick that `boost` adds, in hundredths of a unit of `Progress`.
constexpr int get_boost_stride_hundredths(int boost) {
    return boost * boost_level_percent * ground_stride;
}

/// The mean speed of a runner with `stride` and `boost`, where the course's speed curve gives `speed`.
constexpr Micropixels scale_speed(Micropixels speed, Progress stride, int boost) {
    return speed * (100 * stride + get_boost_stride_hundredths(boost)) / (100 * ground_stride);
}

struct RuleSet {
    Mode mode = Mode::sprint;
    /// Counts from 1 for each mode.
    RulesVersion version = 1;
    /// Indexed by `Difficulty`.
    std::array<DifficultyParameters, difficulties.size()> difficulty_parameters;
    /// The progress of one tick in the air; one on the ground makes `ground_stride`.
    Progress air_stride = ground_stride;
    /// How long a crash stops a runner; nothing if it ends the run.
    std::optional<Tick> stun_ticks;
    /// The finish line is placed so that a near-perfect run takes this long; nothing if there is no line.
    std::optional<Tick> par_ticks;
    /// A race ends this long after its first runner crosses the line.
    Tick cutoff_ticks = max_run_ticks;
    /// The highest value of `Runner::boost`; 0 if the rule set has no boost.
    int max_boost = 0;

    [[nodiscard]] constexpr const DifficultyParameters& get_parameters(Difficulty difficulty) const {
        return difficulty_parameters.at(std::to_underlying(difficulty));
    }
};

/// Every rule set that this program can play, with each mode's versions in ascending order.
std::span<const RuleSet> get_rule_catalogue();

/// Null if the catalogue has no such version.
const RuleSet* find_rule_set(Mode mode, RulesVersion version);
/// The latest version, under which new courses are made.
const RuleSet& get_current_rule_set(Mode mode);
/// A number that rises with each new version of any mode. A client and a server must agree on it.
std::uint32_t get_rules_generation();

}  // namespace stampede::sim
