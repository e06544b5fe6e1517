#include <cmath>
#include <functional>

#include <gtest/gtest.h>

#include "common/sim/released_rules.hpp"
#include "tests/support/runs.hpp"

namespace stampede::sim {
namespace {

const DifficultyParameters& standard = survival_rules_1.get_parameters(Difficulty::standard);

TEST(Collision, LargeCactusBoundaryIsExactToOnePixel) {
    // The right arm of a group of three ends 39 above the ground; the runner's feet are 3 above its height.
    const Obstacle group{100, ObstacleKind::cactus_large, 3};
    EXPECT_TRUE(has_collision(100 + 64, 35, false, group));
    EXPECT_FALSE(has_collision(100 + 65, 35, false, group));
    EXPECT_FALSE(has_collision(100 + 64, 36, false, group));
}

TEST(Runner, DistanceIsTheExactSumOfSpeeds) {
    const Course course(Mode::survival, survival_rules_1.get_parameters(Difficulty::relaxed), {});
    Runner runner;
    Micropixels sum = 0;
    for (; runner.tick < 12'000; step_runner(runner, {}, course))
        sum += std::min<Micropixels>(4'125'000 + Micropixels{570} * runner.tick, 8'940'000);
    EXPECT_EQ(course.get_speed_curve().get_distance(runner.progress), sum);
}

TEST(Runner, AMiddleBirdIsStationaryAndClearedByDucking) {
    const Course course(Mode::survival, standard, {{300, ObstacleKind::bird, 1, middle_bird_height}});
    KeyLog ducking;
    ducking.append({.duck = true});
    Runner upright;
    Runner ducked;
    replay_keys(upright, {}, 100, course);
    replay_keys(ducked, ducking, 100, course);
    EXPECT_EQ(upright.status, Status::crashed);
    // The head reaches 40 px ahead and the body starts 16 px in, so they meet at 277 px.
    EXPECT_EQ(upright.tick, 46);
    EXPECT_TRUE(ducked.is_running());
}

TEST(Sprint, AirSpeedIs90PercentOfGroundSpeed) {
    const Course course(Mode::sprint, standard, {});
    Runner runner;
    for (int tick = 0; tick < 10; ++tick) step_runner(runner, {.jump = true}, course);
    EXPECT_EQ(runner.progress, 9 * ground_stride);
}

TEST(Sprint, ACrashStopsTheRunnerFor45TicksAndThenItPassesTheObstacle) {
    const Course course(Mode::sprint, standard, {{300, ObstacleKind::cactus_large, 3}});
    Runner runner;
    while (runner.crashes == 0) step_runner(runner, {}, course);
    const Runner crashed = runner;
    for (int tick = 0; tick < 45; ++tick) step_runner(runner, {.jump = true}, course);
    EXPECT_EQ(runner.progress, crashed.progress);
    EXPECT_EQ(runner.body.height, 0);
    replay_keys(runner, {}, 300, course);
    EXPECT_EQ(runner.progress, (300 - 45) * ground_stride);
    EXPECT_EQ(runner.crashes, 1);
}

TEST(Sprint, FinishTimeIsInterpolatedWithinTheLastTick) {
    Runner runner;
    replay_keys(runner, {}, 1000, Course(Mode::sprint, standard, {}, 603));
    EXPECT_EQ(runner.status, Status::finished);
    EXPECT_EQ(runner.tick, 61);
    EXPECT_EQ(runner.time_ms, 1005);
}

TEST(Survival, ARunEndsAtMaxRunTicksWithTheExpectedScore) {
    const auto run = test::record_autopilot_run({Mode::survival, Difficulty::brutal, 7}, max_skill);
    double distance = 0;
    for (int tick = 0; tick < 108'000; ++tick) distance += std::min(7.5 + 0.00157 * tick, 17.875);
    EXPECT_EQ(run.outcome,
              (Outcome{Status::finished, 108'000, static_cast<int>(std::lround(distance / 40)), 0, 0}));
}

/// After each tick, rolls back 90 ticks, applies `tamper` and resimulates. Returns the first tick whose
/// checksum differs.
std::optional<Tick> find_first_rollback_mismatch(const replay::Replay& run,
                                                 const std::function<void(Runner&)>& tamper) {
    constexpr Tick depth = 90;
    const Course course(run.course);
    std::vector<Runner> saved{Runner{}};
    std::vector<std::uint64_t> checksums{compute_checksum(saved[0])};
    for (Tick tick = 1; tick <= run.keys.get_length(); ++tick) {
        Runner runner = saved.back();
        step_runner(runner, run.keys.at(tick), course);
        saved.push_back(runner);
        checksums.push_back(compute_checksum(runner));

        Runner resimulated = saved[static_cast<std::size_t>(std::max(tick - depth, 0))];
        tamper(resimulated);
        for (Tick resimulated_tick = std::max(tick - depth, 0) + 1; resimulated_tick <= tick;
             ++resimulated_tick) {
            step_runner(resimulated, run.keys.at(resimulated_tick), course);
            if (compute_checksum(resimulated) != checksums[static_cast<std::size_t>(resimulated_tick)])
                return resimulated_tick;
        }
    }
    return std::nullopt;
}

TEST(Rollback, ResimulationReproducesEveryChecksum) {
    test::for_each_course_spec(3, [](const CourseSpec& spec) {
        EXPECT_EQ(find_first_rollback_mismatch(test::record_autopilot_run(spec, 50, 4000), [](Runner&) {}),
                  std::nullopt)
            << test::format_course_spec(spec);
    });
}

TEST(Rollback, TheCheckFailsWhenABitIsFlipped) {
    const auto run = test::record_autopilot_run({Mode::sprint, Difficulty::standard, 3}, 50, 1000);
    const std::vector<void (*)(Runner&)> flips{[](Runner& runner) { runner.progress ^= 1; },
                                               [](Runner& runner) { runner.body.height ^= 1; },
                                               [](Runner& runner) { runner.body.velocity ^= 1; },
                                               [](Runner& runner) { runner.crashes ^= 1; },
                                               [](Runner& runner) { runner.boost ^= 1; },
                                               [](Runner& runner) { runner.close_landings ^= 1; },
                                               [](Runner& runner) { runner.stun_ticks_left ^= 1; },
                                               [](Runner& runner) { runner.key_digest ^= 1U << 31U; }};
    for (const auto flip : flips) {
        EXPECT_EQ(find_first_rollback_mismatch(run,
                                               [flip](Runner& runner) {
                                                   if (runner.tick == 500) flip(runner);
                                               }),
                  501);
    }
}

TEST(KeyLog, EverySliceMatchesTheSourceLog) {
    Random random(1);
    KeyLog log;
    for (int segment = 0; segment < 60; ++segment)
        log.append(Keys::from_bits(static_cast<std::uint32_t>(random.draw_between(0, 3))),
                   random.draw_between(1, 4));
    for (Tick after = 0; after <= log.get_length(); ++after) {
        const KeyLog slice = log.get_slice(after, 40);
        ASSERT_EQ(slice.get_length(), std::min(log.get_length() - after, 40));
        for (Tick tick = 1; tick <= slice.get_length(); ++tick)
            ASSERT_EQ(slice.at(tick), log.at(after + tick));
    }
}

}  // namespace
}  // namespace stampede::sim
