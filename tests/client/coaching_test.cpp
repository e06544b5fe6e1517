// The practice, the review of a run, medals and splits.
#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

#include <gmock/gmock.h>

#include "client/core/profile/medals.hpp"
#include "client/core/ui/app.hpp"
#include "client/core/ui/race_reviewer.hpp"
#include "client/core/ui/tutorial.hpp"
#include "tests/client/fake_platform.hpp"
#include "tests/support/runs.hpp"

namespace stampede::client {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// `FakePlatform` generates this seed.
const sim::CourseSpec coached_sprint{sim::Mode::sprint, sim::Difficulty::standard, 1};

/// A perfect run, but for pressing no key while `skipped_obstacle` is next.
replay::Replay record_run_with_crash(std::uint32_t skipped_obstacle) {
    const sim::Course course(coached_sprint);
    while (!course.get_obstacles()[skipped_obstacle].needs_jump()) ++skipped_obstacle;
    sim::Autopilot pilot({}, 0);
    return test::record_run(coached_sprint, course, [&](const sim::Runner& runner) {
        return sim::find_current_obstacle(runner, course) == skipped_obstacle
                   ? sim::Keys{}
                   : pilot.choose_keys(runner, course);
    });
}

RunTrace trace_replay(const replay::Replay& run) {
    return RunTrace::from_replay(run, sim::Course(run.course));
}

TEST(RunTrace, TheLossesAndTheTimeInTheAirAccountForTheWholeRun) {
    const sim::Course course(coached_sprint);
    for (const int skill : {0, 50, 80, 100}) {
        const replay::Replay run = test::record_autopilot_run(coached_sprint, skill);
        int air_ticks = 0;
        for (sim::Runner runner; runner.is_running();) {
            const sim::Runner before = runner;
            sim::step_runner(runner, run.keys.at(runner.tick + 1), course);
            if (before.stun_ticks_left == 0 && (before.body.is_airborne() || runner.body.is_airborne()))
                ++air_ticks;
        }
        const RunTrace trace = trace_replay(run);
        ASSERT_EQ(trace.get_checkpoints().size(), RunTrace::section_count + 1);
        const RunTrace::Checkpoint& end = trace.get_checkpoints().back();
        EXPECT_DOUBLE_EQ(end.elapsed, run.outcome.time_ms / 1000.0);
        // At the highest boost a tick makes 12 units of progress, and one in the air makes 1 fewer.
        EXPECT_NEAR(end.elapsed,
                    (course.get_finish() + air_ticks) / 12.0 / 60 + end.crash_loss + end.boost_loss, 0.03)
            << skill;
        EXPECT_GE(end.crash_loss, 0.749 * run.outcome.crashes);
    }
}

TEST(RunTrace, SkippedTicksChangeItLittle) {
    const sim::Course course(coached_sprint);
    const replay::Replay run = test::record_autopilot_run(coached_sprint, 60);
    RunTrace sparse;
    for (sim::Runner runner; runner.is_running();) {
        sim::replay_keys(runner, run.keys, runner.tick + 6, course);
        sparse.record_state(runner, course);
    }
    const RunTrace::Checkpoint exact = trace_replay(run).get_checkpoints().back();
    EXPECT_DOUBLE_EQ(sparse.get_checkpoints().back().elapsed, exact.elapsed);
    EXPECT_NEAR(sparse.get_checkpoints().back().crash_loss, exact.crash_loss, 0.05);
    EXPECT_NEAR(sparse.get_checkpoints().back().boost_loss, exact.boost_loss, 0.1);
}

TEST(RunReview, ACrashIsChargedWithTheBoostThatItCostAndIsInTheWorstStretch) {
    const replay::Replay run = record_run_with_crash(30);
    ASSERT_EQ(run.outcome.crashes, 1);
    const RunReview review(run, std::nullopt, std::nullopt);
    EXPECT_THAT(review.get_summary(),
                testing::MatchesRegex("You lost 1\\... s to a perfect run in crashes\\."));
    EXPECT_THAT(review.get_paragraphs(), Contains(HasSubstr("missed boosts +0.00")));
    const GapChart& chart = review.get_chart().value();
    ASSERT_EQ(chart.crash_positions.size(), 1);
    EXPECT_LT(chart.worst_stretch_start, chart.crash_positions[0]);
    EXPECT_GT(chart.worst_stretch_end, chart.crash_positions[0]);
    EXPECT_EQ(chart.series.at(0).gaps.at(20), 0);
    EXPECT_GT(chart.series.at(0).gaps.back(), 1);
}

TEST(RunReview, FullJumpsLoseToMissedBoostsAndToTheAir) {
    const replay::Replay run =
        test::record_autopilot_run(coached_sprint, {.margin_ticks = 60, .fast_fall_percent = 0});
    const RunReview review(run, std::nullopt, make_best_reference(run));
    EXPECT_THAT(review.get_summary(), HasSubstr("in missed boosts"));
    EXPECT_THAT(
        review.get_paragraphs(),
        ElementsAre(HasSubstr(" s to a perfect run:"), HasSubstr("crashes +0.00, jumps too high +1."),
                    "+0.00 s to your best:", "crashes +0.00, jumps too high +0.00, missed boosts +0.00"));
}

TEST(RunReview, EveryRunOfEveryRuleSetHasAStretchThatStartsOnTheGround) {
    for (const sim::RuleSet& rules : sim::get_rule_catalogue()) {
        for (const sim::Tick max_ticks : {0, 1, 40, 200, 1500, 6000}) {
            const replay::Replay run = test::record_autopilot_run(
                {rules.mode, sim::Difficulty::brutal, 5, rules.version}, 20, max_ticks);
            const RunReview review(run, ReferenceRun{"a rival who never moved"}, make_best_reference(run));
            const RunReview::Stretch& stretch = review.get_worst_stretch();
            EXPECT_FALSE(stretch.start.body.is_airborne());
            EXPECT_LE(stretch.start.tick, run.outcome.ticks);
            EXPECT_LT(stretch.start.progress, stretch.end);
        }
    }
}

TEST(RaceReviewer, ComparesWithTheBestRivalAndWithTheEarlierBest) {
    const sim::Course course(coached_sprint);
    const std::vector runs{test::record_autopilot_run(coached_sprint, 30),
                           test::record_autopilot_run(coached_sprint, 60), record_run_with_crash(30)};
    protocol::RaceState state{
        .course = coached_sprint,
        .entrants = {{.name = "Ada", .member = 1}, {.name = "Bo", .member = 2}, {.name = "Cy", .member = 3}}};
    RaceReplica race(state, 1);
    RaceReviewer reviewer;
    for (sim::Tick tick = 3; tick < 5400; tick += 3) {
        for (std::size_t seat = 0; seat < runs.size(); ++seat)
            sim::replay_keys(state.entrants[seat].runner, runs[seat].keys, tick, course);
        race.merge_snapshot(state);
        reviewer.update(race);
    }
    EXPECT_FALSE(reviewer.get_review());
    reviewer.set_local_run(runs[0], runs[1]);
    reviewer.update(race);
    const auto format_gap_to = [&](std::size_t seat) {
        return format_gap((runs[0].outcome.time_ms - runs[seat].outcome.time_ms) / 1000.0);
    };
    EXPECT_THAT(
        reviewer.get_review().value().get_paragraphs(),
        testing::IsSupersetOf({format_gap_to(2) + " s to Cy:", format_gap_to(1) + " s to your best:"}));
}

TEST(Medals, InEachDifficultyABeginnerMissesSilverAndAnExpertEarnsGold) {
    for (const sim::Difficulty difficulty : sim::difficulties) {
        const sim::CourseSpec spec{sim::Mode::sprint, difficulty, 1};
        const auto get_result = [&](int skill) {
            return sim::RunResult(spec.mode, test::record_autopilot_run(spec, skill).outcome);
        };
        EXPECT_EQ(find_earned_medal(spec, get_result(40)).value().rank, Medal::Rank::bronze);
        EXPECT_EQ(find_next_medal(spec, get_result(40)).value().rank, Medal::Rank::silver);
        EXPECT_EQ(find_earned_medal(spec, get_result(95)).value().rank, Medal::Rank::gold);
        EXPECT_FALSE(find_next_medal(spec, get_result(95)));
    }
}

TEST(Medals, ATargetIsInclusiveAndAnUnfinishedRunEarnsNone) {
    EXPECT_EQ(find_earned_medal(coached_sprint, {sim::Mode::sprint, 62'000}).value().rank, Medal::Rank::gold);
    EXPECT_EQ(find_earned_medal(coached_sprint, {sim::Mode::sprint, 62'001}).value().rank,
              Medal::Rank::silver);
    EXPECT_FALSE(find_earned_medal(coached_sprint, {sim::Mode::sprint, 0}));
    EXPECT_FALSE(find_earned_medal({.rules_version = 1}, {sim::Mode::sprint, 60'000}));
}

class Coaching : public testing::Test {
protected:
    void launch_app(const LaunchOptions& launch = {.mode = sim::Mode::sprint},
                    const Capabilities& capabilities = desktop_capabilities) {
        app.reset();
        app.emplace(platform, capabilities, load_startup_data(platform, launch).value(), now);
        app->update(now);
    }

    View draw_frame() { return app->make_view(); }

    void run_for(Time duration) {
        for (const Time end = now + duration; now < end;) app->update(now += 10ms);
    }

    std::vector<std::string> get_labels() {
        std::vector<std::string> labels;
        for (const MenuModel::Item& item : draw_frame().menu.value().items) labels.push_back(item.label);
        return labels;
    }

    void click_item(const std::string& label, int step = 0) {
        const std::vector<std::string> labels = get_labels();
        ASSERT_THAT(labels, Contains(label));
        app->get_input().activate_menu_item(
            static_cast<std::size_t>(std::ranges::find(labels, label) - labels.begin()), step, now);
    }

    void tap_key(const char* key) { app->get_input().handle_key_tap(key, now); }

    /// Plays the ticks of `keys` after `first_tick`, up to `last_tick`, from the present time.
    void play_keys(const sim::KeyLog& keys, sim::Tick first_tick, sim::Tick last_tick) {
        const Time start = now - to_duration(first_tick);
        sim::Keys held;
        const auto set_key = [this](const char* key, bool was_down, bool is_down) {
            if (is_down && !was_down) app->get_input().handle_key_down(key, now);
            if (was_down && !is_down) app->get_input().handle_key_up(key, now);
        };
        for (sim::Tick tick = first_tick + 1; tick <= last_tick + 1; ++tick) {
            now = start + to_duration(tick) - 5ms;
            const sim::Keys next = tick <= last_tick ? keys.at(tick) : sim::Keys{};
            set_key("Space", held.jump, next.jump);
            set_key("Down", held.duck, next.duck);
            held = next;
            app->update(now);
        }
    }

    void play_solo(const replay::Replay& run) {
        click_item("Play solo");
        play_keys(run.keys, 0, run.outcome.ticks);
        run_for(800ms);
    }

    /// Plays the practice with a terminal's keys until its menu opens. Returns its duration.
    Time play_tutorial(const std::function<const char*(const Scene&)>& choose_key) {
        platform.saved.scores.clear();
        launch_app({}, terminal_capabilities);
        const Time start = now;
        click_item("Learn to play");
        for (View view; !(view = draw_frame()).menu; run_for(10ms)) {
            if (captions.empty() || captions.back() != view.hud.caption) captions.push_back(view.hud.caption);
            if (const char* key = choose_key(view.scene)) tap_key(key);
        }
        return now - start;
    }

    test::FakePlatform platform;
    Time& now = platform.transport.now;
    std::optional<App> app;
    std::vector<std::string> captions;
};

TEST_F(Coaching, ThePracticeTakesTwentySecondsWithATerminalsKeysAndIsOfferedOnce) {
    const sim::Course course = Tutorial::make_course();
    // Each key, with its obstacle and its distance before that obstacle.
    const std::vector<std::tuple<const char*, std::size_t, int>> presses{
        {"X", 0, 90}, {"Down", 1, 120}, {"Space", 2, 120}, {"Down", 2, -20}, {"X", 3, 110}, {"Down", 3, -15}};
    auto next = presses.begin();
    const Time duration = play_tutorial([&](const Scene& scene) -> const char* {
        if (next == presses.end() ||
            scene.focused_runner.x < course.get_obstacles()[std::get<1>(*next)].x - std::get<2>(*next))
            return nullptr;
        return std::get<0>(*next++);
    });
    EXPECT_EQ(draw_frame().menu->title, "You are ready to race");
    EXPECT_NEAR(to_seconds(duration), 20, 0.5);
    EXPECT_THAT(captions,
                AllOf(testing::SizeIs(8), Contains(HasSubstr("X: hop the cactus. The air is slower")),
                      Contains(HasSubstr("Down: fall fast"))));
    EXPECT_TRUE(platform.saved.recent_runs.empty());
    launch_app();
    EXPECT_THAT(get_labels(), Not(Contains("Learn to play")));
}

TEST_F(Coaching, AFailedLessonIsRepeatedButNotForEver) {
    play_tutorial([](const Scene&) { return nullptr; });
    EXPECT_EQ(draw_frame().menu->title, "You passed 0 of 4");
    EXPECT_THAT(captions, Contains(StartsWith("Crashed. ")).Times(4));
}

TEST_F(Coaching, AFullJumpPassesNoLesson) {
    play_tutorial([](const Scene& scene) {
        const auto is_near = [&](const sim::Obstacle& obstacle) {
            return std::abs(obstacle.x - scene.focused_runner.x - 115) < 4;
        };
        return std::ranges::any_of(scene.obstacles, is_near) ? "Space" : nullptr;
    });
    EXPECT_EQ(draw_frame().menu->title, "You passed 0 of 4");
    for (const char* correction : {"Too high.", "Stay on the ground.", "No fast-fall.", "Too long."})
        EXPECT_THAT(captions, Contains(StartsWith(correction)));
}

TEST_F(Coaching, ThePracticeIsTheFirstChoiceOfANewPlayerAndOneKeySkipsIt) {
    platform.saved.scores.clear();
    launch_app();
    tap_key("Enter");
    EXPECT_THAT(draw_frame().hint, HasSubstr("Esc skip"));
    tap_key("Escape");
    const MenuModel title = draw_frame().menu.value();
    EXPECT_EQ(title.items.at(title.selected_index).label, "Quick race");
}

TEST_F(Coaching, ABrowsersFirstVisitOffersThePracticeAndThenAsksForTheNameAgain) {
    launch_app({.asks_for_name = true}, browser_capabilities);
    click_item("Learn to play first");
    EXPECT_THAT(draw_frame().hud.caption, HasSubstr("hop the cactus"));
    tap_key("Escape");
    EXPECT_EQ(draw_frame().menu.value().title, "What is your name?");
}

TEST_F(Coaching, AFirstResultEndsTheOfferAndKeepsTheSelectedItem) {
    platform.saved.scores.clear();
    launch_app({});
    click_item("Play solo");
    run_for(10s);
    tap_key("Escape");
    const MenuModel title = draw_frame().menu.value();
    EXPECT_EQ(title.items.at(title.selected_index).label, "Play solo");
    EXPECT_THAT(get_labels(), Not(Contains("Learn to play")));
}

TEST_F(Coaching, ASoloSprintShowsItsSplitsAgainstTheBestAndThenItsReview) {
    const replay::Replay best = record_run_with_crash(30);
    launch_app();
    play_solo(best);
    ASSERT_EQ(platform.saved.recent_runs.at(0).run, best);
    EXPECT_THAT(draw_frame().menu->title, HasSubstr("Gold medal · New best!"));

    click_item("Run again");
    const replay::Replay perfect = test::record_autopilot_run(coached_sprint, sim::max_skill);
    play_keys(perfect.keys, 0, 3000);
    const Pace pace = draw_frame().hud.pace.value();
    EXPECT_NEAR(pace.progress, 0.83, 0.02);
    ASSERT_EQ(pace.lines.size(), 4);
    EXPECT_EQ(pace.lines[0].text, "Won: Gold 1:02.000");
    EXPECT_THAT(pace.lines[1].text, testing::EndsWith(" +0.00"));
    EXPECT_THAT(pace.lines[3].text, HasSubstr(" -1."));
    EXPECT_EQ(pace.lines[3].tone, Pace::Tone::ahead);

    run_for(40s);
    EXPECT_EQ(draw_frame().gap_chart.value().series.size(), 2);
    EXPECT_THAT(draw_frame().menu->paragraphs,
                AllOf(Contains(HasSubstr("to a perfect run")), Contains(HasSubstr("to your best"))));
}

TEST_F(Coaching, OneKeyWatchesTheWorstStretchAndAnotherPractisesIt) {
    const replay::Replay run = record_run_with_crash(30);
    const sim::Tick start_tick = RunReview(run, std::nullopt, std::nullopt).get_worst_stretch().start.tick;
    launch_app();
    play_solo(run);

    tap_key("V");
    const Hud hud = draw_frame().hud;
    EXPECT_NEAR(hud.playback_progress.value() * run.outcome.ticks, start_tick, 0.5);
    EXPECT_THAT(hud.crash_marks, ElementsAre(testing::DoubleNear(*hud.playback_progress + 0.04, 0.04)));
    tap_key("Escape");

    tap_key("E");
    EXPECT_EQ(draw_frame().hud.banner, "READY");
    run_for(1200ms);
    play_keys(test::record_autopilot_run(coached_sprint, sim::max_skill).keys, start_tick, start_tick + 330);
    run_for(1s);
    EXPECT_THAT(draw_frame().menu.value().title, HasSubstr("s faster than your run"));
    EXPECT_EQ(platform.saved.recent_runs.size(), 1);
}

TEST_F(Coaching, ASurvivalRunNamesTheCauseOfItsCrash) {
    launch_app({});
    click_item("Play solo");
    run_for(10s);
    EXPECT_THAT(draw_frame().menu.value().paragraphs, ElementsAre("You were on the ground: jump sooner."));
    click_item("Practise it");
    run_for(10s);
    EXPECT_EQ(draw_frame().menu.value().title, "Not this time");
}

TEST_F(Coaching, AnAbandonedSprintIsUnderReplaysAndSetsNoRecord) {
    launch_app();
    click_item("Play solo");
    run_for(500ms);
    tap_key("R");
    run_for(8s);
    launch_app();
    ASSERT_EQ(platform.saved.recent_runs.size(), 1);
    const replay::Replay& run = platform.saved.recent_runs[0].run;
    EXPECT_TRUE(replay::verify_replay(run, sim::Course(run.course)));
    EXPECT_FALSE(platform.saved.scores.contains("sprint-standard-2"));

    click_item("Replays");
    click_item("Choose a run to", 1);
    click_item("Sprint, standard");
    EXPECT_THAT(draw_frame().menu->title, HasSubstr("did not finish"));
    EXPECT_THAT(draw_frame().menu->paragraphs, ElementsAre(testing::EndsWith("%:"), StartsWith("crashes +")));
}

TEST_F(Coaching, AReplayOfSprint1IsRacedAsAGhostUnderItsOwnRules) {
    const replay::Replay old_run =
        test::record_autopilot_run({sim::Mode::sprint, sim::Difficulty::brutal, 7, 1}, 80);
    platform.saved.best_runs["sprint-brutal-1"] = old_run;
    launch_app();
    click_item("Replays");
    click_item("Choose a run to", -1);
    click_item("Sprint, brutal (rules 1) · best");
    EXPECT_EQ(draw_frame().scene.rivals.at(0).name, "Ghost");
    play_keys(old_run.keys, 0, old_run.outcome.ticks);
    EXPECT_EQ(platform.saved.recent_runs.at(0).run, old_run);
    EXPECT_FALSE(platform.saved.scores.contains("sprint-brutal-2"));
}

}  // namespace
}  // namespace stampede::client
