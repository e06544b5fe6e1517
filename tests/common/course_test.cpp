#include <gtest/gtest.h>

#include "common/sim/released_rules.hpp"
#include "tests/support/fairness_solver.hpp"
#include "tests/support/runs.hpp"

namespace stampede::sim {
namespace {

TEST(Fairness, GeneratedCoursesAreSolvable) {
    for (std::uint64_t seed = 100'000; seed < 100'020; ++seed) {
        test::for_each_course_spec(seed, [](const CourseSpec& spec) {
            const Course course(spec);
            EXPECT_EQ(test::FairnessSolver(course).find_first_unfair(test::ticks_past_max_speed),
                      std::nullopt)
                << test::format_course_spec(spec);
        });
    }
}

TEST(Fairness, SolverRejectsInsufficientGaps) {
    const Obstacle bird{1090, ObstacleKind::bird, 1, high_bird_height};
    const Course course(Mode::survival, survival_rules_1.get_parameters(Difficulty::relaxed),
                        {{1000, ObstacleKind::cactus_large}, bird, {1150}});
    EXPECT_NE(test::FairnessSolver(course).find_first_unfair(1000), std::nullopt);
}

TEST(Fairness, SolverRejectsInsufficientReactionTime) {
    DifficultyParameters parameters = survival_rules_1.get_parameters(Difficulty::brutal);
    parameters.start_speed = parameters.top_speed = 30 * pixel;
    const Course course(Mode::survival, parameters, {{3000, ObstacleKind::cactus_large}});
    EXPECT_EQ(test::FairnessSolver(course).find_first_unfair(1000), 0);
}

TEST(Fairness, SolverRejectsACourseThatIsUnfairOnlyWithBoost) {
    DifficultyParameters parameters = sprint_rules_2.get_parameters(Difficulty::brutal);
    parameters.start_speed = parameters.top_speed = 25 * pixel;
    const std::vector<Obstacle> obstacles{{3000, ObstacleKind::cactus_large}};
    const Course without_boost(Mode::survival, parameters, obstacles);
    const Course with_boost(Mode::sprint, parameters, obstacles);
    EXPECT_EQ(test::FairnessSolver(without_boost).find_first_unfair(1000), std::nullopt);
    EXPECT_EQ(test::FairnessSolver(with_boost).find_first_unfair(1000), 0);
}

TEST(Fairness, PeriodicOrConstantInputCrashesWithin30Seconds) {
    for (const Difficulty difficulty : difficulties) {
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            const CourseSpec spec{Mode::survival, difficulty, seed};
            const Course course(spec);
            for (Tick period = 1; period <= 90; ++period) {
                for (const Tick press_ticks : {1, 8, full_press_ticks}) {
                    const auto run = test::record_run(spec, course, [&](const Runner& runner) {
                        return Keys{runner.tick % period < press_ticks};
                    });
                    ASSERT_LT(run.outcome.ticks, 30 * ticks_per_second)
                        << test::format_course_spec(spec) << ", every " << period;
                }
            }
        }
    }
}

TEST(Course, IsDeterminedByItsSpec) {
    const CourseSpec spec{Mode::sprint, Difficulty::brutal, 9};
    EXPECT_TRUE(std::ranges::equal(Course(spec).get_obstacles(), Course(spec).get_obstacles()));
    EXPECT_FALSE(std::ranges::equal(Course(spec).get_obstacles(),
                                    Course({spec.mode, spec.difficulty, 10}).get_obstacles()));
}

TEST(Course, BirdsFirstSpawnAtScore50) {
    int first_bird_score = 1000;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const Course course({Mode::sprint, Difficulty::standard, seed});
        const auto bird = std::ranges::find(course.get_obstacles(), ObstacleKind::bird, &Obstacle::kind);
        first_bird_score = std::min(first_bird_score, to_score((bird->x - view_distance) * pixel));
    }
    EXPECT_GE(first_bird_score, 50);
    EXPECT_LT(first_bird_score, 55);
}

double measure_mean_sprint_ms(Difficulty difficulty, const PlayStyle& style,
                              bool skips_crashed_runs = false) {
    double total = 0;
    int run_count = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        const Outcome outcome = test::record_autopilot_run({Mode::sprint, difficulty, seed}, style).outcome;
        if (skips_crashed_runs && outcome.crashes > 0) continue;
        total += outcome.time_ms;
        ++run_count;
    }
    return total / run_count;
}

TEST(Autopilot, MeanSprintTimeDecreasesMonotonicallyWithSkill) {
    for (const Difficulty difficulty : difficulties) {
        double previous_mean = 1e9;
        for (int skill = 0; skill <= max_skill; skill += 10) {
            const double mean = measure_mean_sprint_ms(difficulty, PlayStyle::from_skill(skill));
            EXPECT_LT(mean, previous_mean) << get_name(difficulty) << " at skill " << skill;
            previous_mean = mean;
        }
    }
}

TEST(Autopilot, ShortJumpsSaveASecondOverFullJumps) {
    const PlayStyle full_jumps{.margin_ticks = 60, .fast_fall_percent = 0};
    EXPECT_GE(measure_mean_sprint_ms(Difficulty::standard, full_jumps, true) -
                  measure_mean_sprint_ms(Difficulty::standard, PlayStyle::from_skill(max_skill), true),
              1000);
}

TEST(Autopilot, MaxSkillSprintTimeVariesLittleBetweenSeeds) {
    for (const Difficulty difficulty : difficulties) {
        std::vector<int> times;
        times.reserve(1000);
        for (std::uint64_t seed = 0; seed < 1000; ++seed)
            times.push_back(
                test::record_autopilot_run({Mode::sprint, difficulty, seed}, max_skill).outcome.time_ms);
        const auto [fastest, slowest] = std::ranges::minmax(times);
        EXPECT_LE(slowest - fastest, 300) << get_name(difficulty);
        EXPECT_NEAR(fastest, 60'000, 500);
    }
}

TEST(Autopilot, IgnoresObstaclesBeyondTheViewDistance) {
    test::for_each_course_spec(5, [](const CourseSpec& spec) {
        const Course full_course(spec);
        for (const int skill : {0, 50, max_skill}) {
            Autopilot pilot(PlayStyle::from_skill(skill), 1);
            for (Runner runner; runner.is_running() && runner.tick < 2500;) {
                const auto visible = full_course.find_obstacles_between(
                    0, full_course.get_speed_curve().get_x(runner.progress) + view_distance + 1);
                const Course visible_course(spec.mode, full_course.get_parameters(),
                                            {visible.begin(), visible.end()}, full_course.get_finish());
                const Keys keys = pilot.choose_keys(runner, full_course);
                ASSERT_EQ(keys,
                          Autopilot(PlayStyle::from_skill(skill), 1).choose_keys(runner, visible_course))
                    << test::format_course_spec(spec) << " tick " << runner.tick;
                step_runner(runner, keys, full_course);
            }
        }
    });
}

}  // namespace
}  // namespace stampede::sim
