#include <gtest/gtest.h>

#include "common/sim/released_rules.hpp"
#include "common/sim/runner.hpp"

namespace stampede::sim {
namespace {

constexpr Keys jump{.jump = true};
constexpr Keys duck{.duck = true};
constexpr Keys both{true, true};

Pixels get_peak_height(Difficulty difficulty, Micropixels speed, Tick press_ticks) {
    const JumpArc arc = trace_jump(survival_rules_1.get_parameters(difficulty), speed, press_ticks);
    return arc.at(arc.find_peak_tick());
}

TEST(Jump, FullJumpsReachTheDocumentedPeaks) {
    EXPECT_EQ(trace_jump(survival_rules_1.get_parameters(Difficulty::standard), 6 * pixel, full_press_ticks)
                  .find_peak_tick(),
              20);
    EXPECT_EQ(get_peak_height(Difficulty::standard, 6 * pixel, full_press_ticks), 126);
    EXPECT_EQ(get_peak_height(Difficulty::relaxed, 6 * pixel, full_press_ticks), 147);
    EXPECT_EQ(get_peak_height(Difficulty::brutal, 9 * pixel, full_press_ticks), 117);
}

class EveryDifficulty : public testing::TestWithParam<Difficulty> {
protected:
    void hold_keys(Keys keys, Tick ticks = 1) {
        for (; ticks > 0; --ticks) step_runner(runner, keys, course);
    }

    void hold_until_landing(Keys keys) {
        while (runner.body.is_airborne()) hold_keys(keys);
    }

    Course course{Mode::survival, survival_rules_1.get_parameters(GetParam()), {}};
    Runner runner;
};

TEST_P(EveryDifficulty, PeakHeightIsMonotonicInPressDurationAndHeightIsNeverNegative) {
    const DifficultyParameters& parameters = course.get_parameters();
    for (Micropixels speed = parameters.start_speed; speed <= parameters.top_speed; speed += 50'000) {
        Pixels previous_peak = parameters.release_height;
        for (Tick press_ticks = 1; press_ticks <= 32; ++press_ticks) {
            EXPECT_GE(get_peak_height(GetParam(), speed, press_ticks), previous_peak)
                << "speed " << speed << ", press " << press_ticks;
            previous_peak = get_peak_height(GetParam(), speed, press_ticks);
            EXPECT_GE(std::ranges::min(trace_jump(parameters, speed, press_ticks).heights), 0);
        }
        EXPECT_EQ(previous_peak, get_peak_height(GetParam(), speed, full_press_ticks));
    }
}

TEST_P(EveryDifficulty, AOneTickPressGivesALowJump) {
    EXPECT_LT(get_peak_height(GetParam(), 7 * pixel, 1), 65);
}

TEST_P(EveryDifficulty, AnEarlyReleaseIsLatchedDespiteASecondPress) {
    hold_keys(jump);
    hold_keys({});
    hold_keys(jump, 12);
    EXPECT_LT(runner.body.height, 65);
}

TEST_P(EveryDifficulty, JumpHeldThroughALandingJumpsAgain) {
    hold_keys(jump);
    hold_until_landing(jump);
    hold_keys(jump);
    EXPECT_EQ(runner.body.air_ticks, 1);
}

TEST_P(EveryDifficulty, APressFiveTicksBeforeLandingIsBuffered) {
    hold_keys(jump, 8);
    Runner probe = runner;
    while (probe.body.is_airborne()) step_runner(probe, {}, course);
    for (const Tick ticks_before_landing : {5, 6}) {
        const Runner before = runner;
        hold_keys({}, probe.tick - ticks_before_landing - 1 - runner.tick);
        hold_keys(jump);
        hold_until_landing({});
        ASSERT_EQ(runner.tick, probe.tick);
        hold_keys({});
        EXPECT_EQ(runner.body.is_airborne(), ticks_before_landing == 5);
        runner = before;
    }
}

TEST_P(EveryDifficulty, AJumpOutOfADuckJumpsAndDoesNotFastFall) {
    hold_keys(duck, 3);
    EXPECT_TRUE(runner.body.is_ducking());
    hold_keys(both, 12);
    EXPECT_GT(runner.body.height, 75);
    EXPECT_FALSE(runner.body.is_ducking());
}

TEST_P(EveryDifficulty, ADuckPressedInTheAirFastFallsAndLandsDucking) {
    hold_keys(jump, 6);
    const Pixels initial_height = runner.body.height;
    hold_keys(both);
    EXPECT_EQ(runner.body.height, initial_height - 3);
    hold_until_landing(duck);
    EXPECT_TRUE(runner.body.is_ducking());
    EXPECT_LT(runner.tick, 18);
}

TEST_P(EveryDifficulty, ADuckPressedAtTakeOffFastFallsImmediately) {
    hold_keys(both);
    EXPECT_FALSE(runner.body.is_airborne());
}

INSTANTIATE_TEST_SUITE_P(Jump, EveryDifficulty, testing::ValuesIn(difficulties),
                         [](const auto& param_info) { return std::string(get_name(param_info.param)); });

}  // namespace
}  // namespace stampede::sim
