// Replaces the simulation's catalogue with one that also has a third Sprint, which exists only in tests.
#include "common/sim/released_rules.hpp"

namespace stampede::sim {
namespace {

constexpr RuleSet make_test_sprint_rules() {
    RuleSet rules = sprint_rules_2;
    rules.version = 3;
    rules.air_stride = 8;
    rules.stun_ticks = 90;
    rules.par_ticks = 20 * ticks_per_second;
    rules.cutoff_ticks = 5 * ticks_per_second;
    for (DifficultyParameters& parameters : rules.difficulty_parameters) parameters.start_speed += pixel;
    return rules;
}

}  // namespace

std::span<const RuleSet> get_rule_catalogue() {
    static constexpr std::array catalogue{sprint_rules_1, sprint_rules_2, make_test_sprint_rules(),
                                          survival_rules_1};
    return catalogue;
}

}  // namespace stampede::sim
