#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "common/sim/obstacle.hpp"
#include "common/sim/rule_set.hpp"
#include "common/sim/speed_curve.hpp"

namespace stampede::sim {

/// The complete input of course generation.
struct CourseSpec {
    Mode mode = Mode::sprint;
    Difficulty difficulty = Difficulty::standard;
    std::uint64_t seed = 0;
    /// A stored run keeps the version that it was played under.
    RulesVersion rules_version = get_current_rule_set(mode).version;

    bool operator==(const CourseSpec&) const = default;
};

/// The obstacles of a whole run, and its rules. Immutable, so threads may share it.
class Course {
public:
    static constexpr Progress endless = std::numeric_limits<Progress>::max();

    /// Generates the course. Each obstacle can be cleared by a full jump or a duck that starts on any of
    /// `DifficultyParameters::action_window_ticks` consecutive ticks, all at least `reaction_ticks` after it
    /// becomes visible. Aborts unless `find_rule_set` has `spec.rules_version`.
    explicit Course(const CourseSpec& spec);
    /// A course with explicit `obstacles`, sorted by x, under the current rule set of `mode`.
    Course(Mode mode, const DifficultyParameters& parameters, std::vector<Obstacle> obstacles,
           Progress finish = endless);

    [[nodiscard]] Mode get_mode() const { return rule_set_->mode; }
    [[nodiscard]] const RuleSet& get_rule_set() const { return *rule_set_; }
    [[nodiscard]] const DifficultyParameters& get_parameters() const { return parameters_; }
    [[nodiscard]] const SpeedCurve& get_speed_curve() const { return speed_curve_; }
    [[nodiscard]] std::span<const Obstacle> get_obstacles() const { return obstacles_; }
    /// The progress at the finish line, or `endless` if the rule set has none.
    [[nodiscard]] Progress get_finish() const { return finish_; }

    /// The obstacles that overlap the open interval from `left` to `right`.
    [[nodiscard]] std::span<const Obstacle> find_obstacles_between(Pixels left, Pixels right) const;

private:
    const RuleSet* rule_set_;
    DifficultyParameters parameters_;
    SpeedCurve speed_curve_;
    std::vector<Obstacle> obstacles_;
    Progress finish_;
};

}  // namespace stampede::sim
