// This file defines nothing else, so that a test program can link a catalogue of its own in its place.
#include "common/sim/released_rules.hpp"

namespace stampede::sim {

std::span<const RuleSet> get_rule_catalogue() {
    static constexpr std::array catalogue{sprint_rules_1, sprint_rules_2, survival_rules_1};
    return catalogue;
}

}  // namespace stampede::sim
