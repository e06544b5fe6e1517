#include "common/sim/rule_set.hpp"

#include <algorithm>
#include <ranges>

namespace stampede::sim {

const RuleSet* find_rule_set(Mode mode, RulesVersion version) {
    const auto catalogue = get_rule_catalogue();
    const auto found = std::ranges::find_if(
        catalogue, [&](const RuleSet& rules) { return rules.mode == mode && rules.version == version; });
    return found == catalogue.end() ? nullptr : &*found;
}

const RuleSet& get_current_rule_set(Mode mode) {
    return *std::ranges::find(get_rule_catalogue() | std::views::reverse, mode, &RuleSet::mode);
}

std::uint32_t get_rules_generation() {
    return static_cast<std::uint32_t>(get_rule_catalogue().size() - modes.size() + 1);
}

}  // namespace stampede::sim
