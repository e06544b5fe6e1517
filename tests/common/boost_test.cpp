#include "common/sim/boost.hpp"

#include <gtest/gtest.h>

#include "common/sim/released_rules.hpp"
#include "tests/support/runs.hpp"

namespace stampede::sim {
namespace {

Course make_boost_course(std::vector<Obstacle> obstacles) {
    return {Mode::sprint, sprint_rules_2.get_parameters(Difficulty::standard), std::move(obstacles)};
}

/// Runs to `takeoff_x` and makes a full jump. Returns the state at the landing, or at a crash.
Runner simulate_full_jump(Runner runner, Pixels takeoff_x, const Course& course) {
    while (course.get_speed_curve().get_x(runner.progress) < takeoff_x) step_runner(runner, {}, course);
    do {
        step_runner(runner, {.jump = true}, course);
    } while (runner.body.is_airborne() && runner.crashes == 0);
    return runner;
}

TEST(Boost, EachLevelAddsFivePercentOnTheGroundAndInTheAir) {
    const Course course = make_boost_course({});
    for (int boost = 0; boost <= sprint_rules_2.max_boost; ++boost) {
        for (const bool jump : {false, true}) {
            Runner runner{.boost = boost};
            for (int tick = 0; tick < 20; ++tick) step_runner(runner, {.jump = jump}, course);
            EXPECT_EQ(runner.progress, (jump ? 180 : 200) + 10 * boost);
        }
    }
}

TEST(Boost, ALandingInTheZoneGainsALevelALaterOneLosesOneAndACrashLosesAll) {
    const Course course = make_boost_course({{600}});
    const BoostZone zone = find_boost_zone(course.get_obstacles()[0], course).value();
    EXPECT_EQ(zone.left, 617);
    std::array<int, 3> outcome_counts{};
    for (int boost = 0; boost <= sprint_rules_2.max_boost; ++boost) {
        for (Pixels takeoff_x = 370; takeoff_x < 570; ++takeoff_x) {
            const Runner runner = simulate_full_jump({.boost = boost}, takeoff_x, course);
            const bool is_close = course.get_speed_curve().get_x(runner.progress) <= zone.right;
            const std::size_t outcome = runner.crashes > 0 ? 0 : 1 + static_cast<std::size_t>(is_close);
            const std::array expected{0, std::max(boost - 1, 0),
                                      std::min(boost + 1, sprint_rules_2.max_boost)};
            ASSERT_EQ(runner.boost, expected.at(outcome))
                << "boost " << boost << ", take-off at " << takeoff_x;
            if (runner.crashes == 0) {
                ASSERT_EQ(runner.close_landings, is_close ? 1 : 0);
            }
            ++outcome_counts.at(outcome);
        }
    }
    for (const int count : outcome_counts) EXPECT_GT(count, 50);
}

TEST(Boost, AJumpOverNothingLosesALevelEvenInsideAZone) {
    const Course course = make_boost_course({{600}});
    Runner runner{.progress = course.get_speed_curve().find_progress_at(618), .next_obstacle = 1, .boost = 2};
    step_runner(runner, {.jump = true}, course);
    while (runner.body.is_airborne()) step_runner(runner, {.duck = true}, course);
    ASSERT_LE(course.get_speed_curve().get_x(runner.progress), find_boost_zone({600}, course)->right);
    EXPECT_EQ(runner.boost, 1);
}

TEST(Boost, DuckingUnderABirdKeepsTheLevel) {
    const Course course = make_boost_course({{300, ObstacleKind::bird, 1, middle_bird_height}});
    EXPECT_FALSE(find_boost_zone(course.get_obstacles()[0], course));
    Runner runner{.boost = 3};
    while (runner.next_obstacle == 0) step_runner(runner, {.duck = true}, course);
    EXPECT_EQ(runner.boost, 3);
}

TEST(Boost, OnlyARuleSetWithBoostGivesAny) {
    for (const RuleSet& rule_set : get_rule_catalogue()) {
        const Course course({rule_set.mode, Difficulty::standard, 1, rule_set.version});
        Autopilot pilot(PlayStyle::from_skill(max_skill), 1);
        Runner runner;
        while (runner.tick < 1000) step_runner(runner, pilot.choose_keys(runner, course), course);
        EXPECT_EQ(runner.boost, rule_set.max_boost);
        EXPECT_EQ(runner.close_landings > 0, rule_set.max_boost > 0);
        EXPECT_LE(rule_set.max_boost, max_boost_limit);
    }
}

}  // namespace
}  // namespace stampede::sim
