#include "common/sim/rule_set.hpp"

#include <gtest/gtest.h>

#include "common/sim/course.hpp"

namespace stampede::sim {
namespace {

TEST(RuleSet, EachModeHasEveryVersionFromOneToItsCurrentVersion) {
    for (const Mode mode : modes) {
        const RuleSet& current = get_current_rule_set(mode);
        for (RulesVersion version = 1; version <= current.version; ++version) {
            const RuleSet* const rule_set = find_rule_set(mode, version);
            ASSERT_NE(rule_set, nullptr) << get_name(mode) << " " << version;
            EXPECT_EQ(rule_set->mode, mode);
            EXPECT_EQ(rule_set->version, version);
        }
        EXPECT_EQ(find_rule_set(mode, current.version), &current);
        EXPECT_EQ(find_rule_set(mode, 0), nullptr);
        EXPECT_EQ(find_rule_set(mode, current.version + 1), nullptr);
    }
}

TEST(RuleSet, TheGenerationCountsVersionsAddedToAnyMode) {
    RulesVersion added_count = 0;
    for (const Mode mode : modes) added_count += get_current_rule_set(mode).version - 1;
    EXPECT_EQ(get_rules_generation(), added_count + 1);
}

TEST(RuleSet, ASpecDefaultsToTheCurrentVersionOfItsMode) {
    for (const Mode mode : modes)
        EXPECT_EQ(CourseSpec{mode}.rules_version, get_current_rule_set(mode).version);
}

TEST(RuleSet, ACourseUsesTheRuleSetThatItsSpecNames) {
    for (const RuleSet& rule_set : get_rule_catalogue()) {
        const Course course({rule_set.mode, Difficulty::standard, 1, rule_set.version});
        EXPECT_EQ(&course.get_rule_set(), &rule_set);
        EXPECT_EQ(course.get_finish() != Course::endless, rule_set.par_ticks.has_value());
        EXPECT_LE(rule_set.stun_ticks.value_or(0), max_stun_ticks);
    }
}

TEST(RuleSetDeathTest, ACourseWithAnUnknownVersionAborts) {
    const CourseSpec spec{.rules_version = 0};
    EXPECT_DEATH((void)Course(spec).get_finish(), "");
}

}  // namespace
}  // namespace stampede::sim
