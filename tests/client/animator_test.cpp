// The events that are derived from consecutive views, and the photo finish.
#include "client/core/ui/animator.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "client/core/ui/photo_finish.hpp"
#include "client/core/ui/race_presenter.hpp"
#include "client/core/ui/race_view.hpp"

namespace stampede::client {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

class Animation : public testing::Test {
protected:
    Animation() { animate_ticks(1); }

    /// Animates a copy of `input` once per tick, and returns the last.
    View animate_ticks(int tick_count) {
        View view;
        for (int count = 0; count < tick_count; ++count) {
            ++input.scene.tick;
            view = input;
            animator.animate_view(view, screen_count, now += to_duration(1), cues);
        }
        return view;
    }

    void set_focused_place(int place) {
        input.hud.standings = {{.place = 1, .name = "Bo [bot]"}, {.place = 2, .name = "Bo [bot]"}};
        input.hud.standings.at(place == 1 ? 0 : 1).is_focused = true;
    }

    View input{.scene = {.focused_runner = {.pose = art::Sprite::jump, .boost = 2},
                         .finish_x = 30'000,
                         .tick = 600,
                         .max_boost = 4,
                         .stun_ticks = 45}};
    RunnerView& runner = input.scene.focused_runner;
    Animator animator;
    std::size_t screen_count = 2;
    Time now = 1s;
    std::vector<SoundCue> cues;
};

TEST_F(Animation, ALandingSquashesTheRunnerAndRaisesDustThatExpires) {
    runner.pose = art::Sprite::run_a;
    const Scene landing = animate_ticks(1).scene;
    EXPECT_EQ(landing.focused_runner.squash, 1);
    EXPECT_THAT(landing.effects, ElementsAre(Field(&Effect::kind, Effect::Kind::dust)));
    EXPECT_EQ(animate_ticks(30).scene, input.scene);
}

TEST_F(Animation, EachChangeOfBoostHasACallout) {
    runner.boost = 3;
    runner.pad_landing_count = 1;
    EXPECT_EQ(animate_ticks(1).hud.run_callout, (Callout{"+1 boost", true}));
    runner.boost = 2;
    EXPECT_EQ(animate_ticks(1).hud.run_callout, (Callout{"-1 boost", false}));
    EXPECT_FALSE(animate_ticks(90).hud.run_callout);
}

TEST_F(Animation, ACrashShowsTheTimeAndTheBoostThatItCost) {
    runner = {.pose = art::Sprite::dead, .boost = 0, .crash_count = 1};
    EXPECT_EQ(animate_ticks(1).hud.run_callout, (Callout{"-0.75 s, -2 boost", false}));
}

TEST_F(Animation, AnOvertakeIsAnnouncedOnlyOnceItLasts) {
    set_focused_place(2);
    animate_ticks(1);
    for (int swap = 0; swap < 10; ++swap) {
        set_focused_place(1 + swap % 2);
        EXPECT_FALSE(animate_ticks(5).hud.place_callout);
    }
    set_focused_place(1);
    EXPECT_EQ(animate_ticks(30).hud.place_callout.value().text, "▲ 1st · passed Bo");
    set_focused_place(2);
    EXPECT_EQ(animate_ticks(30).hud.place_callout.value().text, "▼ 2nd · behind Bo");
    EXPECT_THAT(cues, ElementsAre(SoundCue::place_gain, SoundCue::place_loss));
}

TEST_F(Animation, ASeekOrAChangeOfFocusIsNoEvent) {
    runner.crash_count = 1;
    input.scene.tick += 300;
    EXPECT_FALSE(animate_ticks(1).hud.run_callout);
    runner.crash_count = 2;
    runner.seat = 1;
    EXPECT_FALSE(animate_ticks(1).hud.run_callout);
}

TEST_F(Animation, ANewScreenHasTransitionsThatEnd) {
    ++screen_count;
    input.menu = MenuModel{};
    const View first = animate_ticks(1);
    EXPECT_EQ(std::pair(first.scene_transition, first.menu_transition), std::pair(1.0, 1.0));
    EXPECT_EQ(animate_ticks(30), input);
}

TEST_F(Animation, ReducedMotionLeavesOnlyStillCallouts) {
    input.scene.reduced_motion = true;
    runner = {.pose = art::Sprite::run_a, .boost = 3, .pad_landing_count = 1};
    const View view = animate_ticks(3);
    EXPECT_THAT(view.scene.effects, IsEmpty());
    EXPECT_EQ(view.scene.focused_runner.squash, 0);
    EXPECT_EQ(view.hud.run_callout, (Callout{"+1 boost", true, 0}));
    ++screen_count;
    input.menu = MenuModel{};
    EXPECT_EQ(animate_ticks(1), input);
}

TEST(Boost, EveryChangeInASprintIsHeardAndSeenAndEveryGainIsOnAPad) {
    const sim::Course course({sim::Mode::sprint, sim::Difficulty::standard, 3});
    sim::Autopilot pilot(sim::PlayStyle::from_skill(60), 1);
    Animator animator;
    int gain_count = 0;
    int loss_count = 0;
    for (sim::Runner runner; runner.is_running();) {
        const sim::Runner before = runner;
        sim::step_runner(runner, pilot.choose_keys(runner, course), course);
        std::vector<SoundCue> cues;
        append_sound_cues(cues, before, runner, course);
        View view;
        fill_race_view(view, std::array{DisplayedRunner{interpolate_pose(runner, runner, 0, course)}}, 0,
                       course, false);
        animator.animate_view(view, 2, to_duration(runner.tick), cues);
        if (runner.boost == before.boost) continue;

        const bool is_gain = runner.boost > before.boost;
        ++(is_gain ? gain_count : loss_count);
        EXPECT_EQ(view.hud.run_callout.value().is_gain, is_gain);
        EXPECT_EQ(view.hud.run_callout.value().age, 0);
        if (!is_gain) {
            EXPECT_THAT(cues, testing::Contains(testing::AnyOf(SoundCue::boost_loss, SoundCue::crash)));
            continue;
        }
        EXPECT_THAT(cues, testing::Contains(testing::AnyOf(SoundCue::boost_gain, SoundCue::boost_full)));
        const double foot_x = view.scene.focused_runner.x + 20;
        EXPECT_TRUE(std::ranges::any_of(view.scene.boost_pads, [foot_x](const BoostPad& pad) {
            return foot_x >= pad.left && foot_x < pad.right + 1;
        }));
    }
    EXPECT_GT(gain_count, 4);
    EXPECT_GT(loss_count, 0);
}

TEST(Standings, TheGapToALeaderWhoHasFinishedIncludesTheTimeSince) {
    const sim::Course course(sim::CourseSpec{});
    const sim::Runner leader{
        .tick = 3600, .progress = course.get_finish(), .time_ms = 60'000, .status = sim::Status::finished};
    const sim::Runner follower{.tick = 3720, .progress = course.get_finish() - course.get_finish() / 60};
    View view;
    fill_race_view(view, std::array{DisplayedRunner{{follower}, 0}, DisplayedRunner{{leader}, 1}}, 0, course,
                   false);
    EXPECT_EQ(view.hud.standings.at(1).gap, "+3.00");
}

TEST(PhotoFinish, ComparesARunnerWithTheClosestFinisherWithin100Ms) {
    const sim::Course course(sim::CourseSpec{});
    std::vector<protocol::Entrant> entrants;
    for (const auto& [name, time_ms] :
         {std::pair{"Ada", 60'000}, {"Bo", 60'012}, {"Cy", 60'112}, {"Di", 60'213}, {"Ed", 0}})
        entrants.push_back({.name = name, .runner = {.time_ms = time_ms}});
    const PhotoFinish photo = find_photo_finish(entrants, 1, course).value();
    EXPECT_EQ(photo.verdict, "Ada beats Bo");
    EXPECT_EQ(photo.margin, "0.012 s");
    EXPECT_NE(photo.ahead, photo.behind);
    EXPECT_GT(find_photo_finish(entrants, 2, course).value().gap, photo.gap);
    EXPECT_FALSE(find_photo_finish(entrants, 3, course));
    EXPECT_FALSE(find_photo_finish(entrants, 4, course));
}

TEST(PhotoFinish, IsShownAndHeardOnceAndHoldsTheFocusFor3Seconds) {
    protocol::RaceState state{.race = 1,
                              .entrants = {{.name = "Ada", .member = 1}, {.name = "Bo", .member = 2}}};
    const auto replica = std::make_shared<RaceReplica>(state, 1);
    RacePresenter presenter(replica);
    std::vector<SoundCue> cues;
    const auto present_at = [&](Time time) {
        presenter.update(time, time, {}, cues);
        View view;
        presenter.fill_view(view, false);
        return view.hud.photo_finish;
    };
    EXPECT_FALSE(present_at(1s));
    for (protocol::Entrant& entrant : state.entrants)
        entrant.runner = {
            .tick = 60, .time_ms = 990 + static_cast<int>(entrant.member), .status = sim::Status::finished};
    replica->merge_snapshot(state);
    EXPECT_EQ(present_at(1100ms).value().margin, "0.001 s");
    EXPECT_TRUE(present_at(3900ms));
    EXPECT_FALSE(present_at(4100ms));
    EXPECT_EQ(std::ranges::count(cues, SoundCue::photo_finish), 1);
}

}  // namespace
}  // namespace stampede::client
