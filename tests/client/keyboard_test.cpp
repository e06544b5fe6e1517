#include <gtest/gtest.h>

#include "client/core/ui/solo_run.hpp"
#include "common/sim/released_rules.hpp"
#include "tests/support/fairness_solver.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/terminal_controls.hpp"

namespace stampede::client {
namespace {

using Event = Keyboard::Event;

class KeyboardInput : public testing::Test {
protected:
    /// Plays an empty course until `end`, and returns the peak height.
    sim::Pixels play_until(Time end) {
        sim::Pixels peak = 0;
        while (to_duration(runner.tick + 1) <= end) {
            log.append(keyboard.take_keys(runner, to_duration(runner.tick + 1)));
            sim::step_runner(runner, log.at(runner.tick + 1), course);
            peak = std::max(peak, runner.body.height);
        }
        return peak;
    }

    sim::Course course{
        sim::Mode::survival, sim::survival_rules_1.get_parameters(sim::Difficulty::standard), {}};
    Keyboard keyboard;
    sim::Runner runner;
    sim::KeyLog log;
};

TEST_F(KeyboardInput, ATapShorterThanATickLastsOne) {
    keyboard.add_event(Event::jump_down, 20ms);
    keyboard.add_event(Event::jump_up, 21ms);
    EXPECT_EQ(play_until(1s), 44);
    EXPECT_TRUE(
        std::ranges::equal(log.get_changes(), std::array<sim::KeyLog::Change, 2>{{{2, {true}}, {3, {}}}}));
}

TEST_F(KeyboardInput, WithoutReleasesAPressIsOneFullJumpAndAHopIsLow) {
    keyboard.add_event(Event::full_jump, 0ms);
    EXPECT_EQ(play_until(3s), 126);
    EXPECT_EQ(log.get_changes().size(), 2);
    keyboard.add_event(Event::hop, 3001ms);
    EXPECT_EQ(play_until(6s), 71);
}

TEST_F(KeyboardInput, ATapJustBeforeLandingIsBufferedAndAnEarlierOneIsIgnored) {
    keyboard.add_event(Event::full_jump, 0ms);
    keyboard.add_event(Event::full_jump, to_duration(38));
    play_until(to_duration(42));
    keyboard.add_event(Event::full_jump, to_duration(42 + 26));
    EXPECT_EQ(play_until(to_duration(84)), 126);
    EXPECT_EQ(play_until(5s), 0);
}

TEST_F(KeyboardInput, ADuckIsContinuousAcrossThe660MsAutoRepeatDelay) {
    keyboard.add_event(Event::duck_tap, 0ms);
    for (Time timestamp = 660ms; timestamp < 2s; timestamp += 40ms)
        keyboard.add_event(Event::duck_tap, timestamp);
    play_until(4s);
    ASSERT_EQ(log.get_changes().size(), 2);
    EXPECT_NEAR(log.get_changes()[1].tick, to_ticks(2130ms), 2);
}

TEST_F(KeyboardInput, AJumpCancelsADuckImmediately) {
    keyboard.add_event(Event::duck_tap, 0ms);
    keyboard.add_event(Event::full_jump, 100ms);
    EXPECT_EQ(play_until(2s), 126);
    EXPECT_EQ(log.at(6), (sim::Keys{.jump = true}));
}

TEST(Fairness, GeneratedCoursesAreSolvableWithATerminalsKeys) {
    test::for_each_course_spec(100'000, [](const sim::CourseSpec& spec) {
        const sim::Course course(spec);
        EXPECT_EQ(test::FairnessSolver<test::TerminalControls>(course).find_first_unfair(
                      test::ticks_past_max_speed),
                  std::nullopt)
            << test::format_course_spec(spec);
    });
}

TEST(FrameRate, TheSameKeysGiveTheSameRunAtAnyRate) {
    const replay::Replay expected =
        test::record_autopilot_run({sim::Mode::sprint, sim::Difficulty::standard, 3}, 80);
    for (const int frame_rate : {30, 60, 144, 240}) {
        SoloRun run(sim::Course(expected.course), {});
        Keyboard keyboard;
        auto change = expected.keys.get_changes().begin();
        sim::Keys held;
        double last_x = 0;
        for (int frame = 1; run.get_runner().is_running(); ++frame) {
            const Time now = Time(1s) * frame / frame_rate;
            for (; change != expected.keys.get_changes().end() && to_duration(change->tick) - 7ms <= now;
                 held = (change++)->keys) {
                const Time timestamp = to_duration(change->tick) - 7ms;
                if (change->keys.jump != held.jump)
                    keyboard.add_event(held.jump ? Event::jump_up : Event::jump_down, timestamp);
                if (change->keys.duck != held.duck)
                    keyboard.add_event(held.duck ? Event::duck_up : Event::duck_down, timestamp);
            }
            while (run.step_if_due(now, keyboard)) {
            }
            const InterpolatedPose pose = run.make_contestants(now, keyboard)[0].pose;
            if (pose.runner.is_running() && pose.runner.crashes == 0) {
                ASSERT_GT(pose.x, std::exchange(last_x, pose.x)) << "x must increase in every frame";
            }
        }
        EXPECT_EQ(run.make_replay(expected.course), expected) << frame_rate;
    }
}

TEST(FrameRate, APressIsDrawnBeforeItsTickEnds) {
    SoloRun run(sim::Course(sim::CourseSpec{}), {});
    Keyboard keyboard;
    keyboard.add_event(Event::jump_down, 1001ms);
    while (run.step_if_due(1004ms, keyboard)) {
    }
    EXPECT_GT(run.make_contestants(1004ms, keyboard)[0].pose.height, 0);
}

}  // namespace
}  // namespace stampede::client
