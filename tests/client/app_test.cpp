// The offline screens on the native platform, driven as a front end drives them.
#include "client/core/ui/app.hpp"

#include <gmock/gmock.h>

#include "client/native/native_platform.hpp"
#include "client/terminal/compose.hpp"
#include "tests/support/temporary_directory.hpp"

namespace stampede::client {
namespace {

using testing::HasSubstr;

class OfflineApp : public testing::Test {
protected:
    OfflineApp() {
        // The title screen of a new player has one more item.
        EXPECT_TRUE(platform.open_profile("", "").value().scores.record_practice());
        restart_app(desktop_capabilities);
    }

    void restart_app(const Capabilities& capabilities) {
        app.reset();
        app.emplace(platform, capabilities, load_startup_data(platform, {.seed = 1}).value(), now);
    }

    void run_for(Time duration) {
        for (const Time end = now + duration; now < end;) app->update(now += 10ms);
    }

    void press_keys(const std::vector<const char*>& keys) {
        for (const char* key : keys) {
            app->get_input().handle_key_down(key, now);
            app->get_input().handle_key_up(key, now);
            run_for(10ms);
        }
    }

    View make_view() { return app->make_view(); }

    std::string render_text(int columns = 80, int rows = 24) {
        const terminal::Grid grid = terminal::compose_frame(app->make_view(), columns, rows);
        std::string text;
        for (int row = 0; row < rows; ++row) text += grid.get_row_text(row) + "\n";
        return text;
    }

    void run_until_crash() {
        while (make_view().hud.banner != "GAME OVER") run_for(10ms);
    }

    test::TemporaryDirectory data_directory;
    NativePlatform platform{data_directory.get_path()};
    Time now = 1s;
    std::optional<App> app;
};

TEST_F(OfflineApp, TitleScreenPersistsTheDifficultyAndLabelsSoloAsUnranked) {
    EXPECT_THAT(render_text(), HasSubstr("← RELAXED [ STANDARD ] BRUTAL CLASSIC →"));
    press_keys({"Down"});
    EXPECT_THAT(render_text(), HasSubstr("not ranked"));
    press_keys({"Right"});
    restart_app(desktop_capabilities);
    EXPECT_THAT(render_text(), HasSubstr("STANDARD [ BRUTAL ] CLASSIC"));
}

TEST_F(OfflineApp, ASprintsProgressAndReviewFitTheSmallestTerminal) {
    app.reset();
    app.emplace(platform, terminal_capabilities,
                load_startup_data(platform, {.mode = sim::Mode::sprint, .seed = 1}).value(), now);
    press_keys({"R"});
    run_for(30s);
    EXPECT_THAT(render_text(),
                testing::AllOf(HasSubstr("━━┼"), HasSubstr("Next: Bronze 1:14.000"), HasSubstr("1/4 0:25.")));
    run_for(80s);
    press_keys({"R"});
    run_for(110s);
    for (const char* text :
         {"Gap to ▄ a perfect run  ▄ your best", "× crash", "+0.00 s to your best:", "Practise it", "Back"})
        EXPECT_THAT(render_text(), HasSubstr(text));
    press_keys({"V"});
    EXPECT_THAT(render_text(), HasSubstr("━×"));
}

TEST_F(OfflineApp, RestartIsIgnoredFor750MsAfterACrash) {
    press_keys({"R"});
    run_until_crash();
    EXPECT_THAT(render_text(),
                testing::AllOf(HasSubstr("HI 00041"), HasSubstr("LAST 00041"), HasSubstr("█x")));
    run_for(700ms);
    press_keys({"Space", "R"});
    EXPECT_EQ(make_view().hud.banner, "GAME OVER");
    run_for(40ms);
    press_keys({"R"});
    EXPECT_TRUE(make_view().is_animating);
}

TEST_F(OfflineApp, AKeyHeldFromTheRunDoesNotDismissGameOver) {
    press_keys({"R"});
    app->get_input().handle_key_down("Space", now);
    run_until_crash();
    for (int repeat = 0; repeat < 100; ++repeat, run_for(30ms))
        app->get_input().handle_key_down("Space", now);
    EXPECT_EQ(make_view().hud.banner, "GAME OVER");
}

TEST_F(OfflineApp, InATerminalAutoRepeatDoesNotSkipGameOver) {
    restart_app(terminal_capabilities);
    app->get_input().handle_key_tap("R", now);
    for (int repeat = 0; repeat < 1000; ++repeat, run_for(30ms))
        app->get_input().handle_key_tap("Space", now);
    EXPECT_EQ(make_view().hud.recent_results.size(), 1);
    run_for(200ms);
    app->get_input().handle_key_tap("Space", now);
    EXPECT_TRUE(make_view().is_animating);
    app->get_input().handle_key_tap("Escape", now);
    EXPECT_TRUE(app->is_finished());
}

TEST_F(OfflineApp, InATerminalAutoRepeatActivatesAnItemOnce) {
    restart_app(terminal_capabilities);
    for (const char* key : {"Up", "Up", "Up"}) app->get_input().handle_key_tap(key, now);
    for (int repeat = 0; repeat < 9; ++repeat, run_for(30ms)) app->get_input().handle_key_tap("Enter", now);
    EXPECT_THAT(render_text(), HasSubstr("Your runs will be kept here"));
    EXPECT_EQ(make_view().notice, "");
}

TEST_F(OfflineApp, AutoRepeatDoesNotTriggerAnotherJump) {
    press_keys({"R"});
    app->get_input().handle_key_down("Space", now);
    for (int repeat = 0; repeat < 10; ++repeat, run_for(30ms)) app->get_input().handle_key_down("Space", now);
    app->get_input().handle_key_up("Space", now);
    run_for(2s);
    EXPECT_THAT(app->take_cues(), testing::ElementsAre(SoundCue::jump));
}

TEST_F(OfflineApp, LosingFocusReleasesTheKeysAndPauses) {
    press_keys({"R"});
    app->get_input().handle_key_down("Down", now);
    run_for(1s);
    app->get_input().handle_focus_loss(now);
    const double x = make_view().scene.focused_runner.x;
    run_for(10s);
    EXPECT_EQ(make_view().hud.banner, "PAUSED");
    press_keys({"P"});
    EXPECT_NEAR(make_view().scene.focused_runner.x, x, 12);
    EXPECT_THAT(make_view().scene.focused_runner.pose,
                testing::AnyOf(art::Sprite::run_a, art::Sprite::run_b));
}

TEST_F(OfflineApp, TheBestRunIsReplayedAsAGhostOnItsOwnCourse) {
    press_keys({"R"});
    run_for(1s);
    press_keys({"Space"});
    run_until_crash();
    run_for(1s);
    press_keys({"Down", "Enter"});
    run_for(1100ms);
    EXPECT_GT(make_view().scene.rivals.at(0).height, 30);
    EXPECT_EQ(make_view().scene.focused_runner.height, 0);
}

TEST_F(OfflineApp, TheViewerPausesSeeksStepsAndShowsTheKeys) {
    press_keys({"R"});
    app->get_input().handle_key_down("Down", now);
    run_until_crash();
    app->get_input().handle_key_up("Down", now);
    run_for(1s);
    press_keys({"Down", "Down", "Enter", "Space", "Left", ".", ".", ".", ",", "Up"});
    EXPECT_THAT(make_view().hud.status, testing::MatchesRegex("tick 2 of ... · 2× · paused"));
    EXPECT_EQ(make_view().hud.keys, (sim::Keys{.duck = true}));
    app->get_input().seek_timeline(1);
    EXPECT_EQ(make_view().scene.focused_runner.pose, art::Sprite::dead);
}

TEST_F(OfflineApp, AKeyCanBeReboundAndANameTypedInAnyScript) {
    press_keys({"Up", "Up", "Enter", "Delete"});
    app->get_input().handle_text("Юля 恐竜\n");
    press_keys({"Q", "Enter", "Up", "Up", "Up", "Up", "Up", "Enter", "Enter", "Ц", "Escape", "Escape"});
    restart_app(desktop_capabilities);
    EXPECT_EQ(app->get_settings().name, "Юля 恐竜");
    press_keys({"R", "Ц"});
    run_for(50ms);
    EXPECT_GT(make_view().scene.focused_runner.height, 0);
}

TEST_F(OfflineApp, AChosenColourAndHatAreSavedAndWornInARun) {
    const art::Appearance initial = make_view().scene.focused_runner.appearance;
    press_keys({"Up", "Up", "Enter", "Down", "Right", "Down", "Left", "Escape"});
    restart_app(desktop_capabilities);
    press_keys({"R"});
    const art::Appearance chosen = make_view().scene.focused_runner.appearance;
    EXPECT_EQ(chosen.colour, (initial.colour + 1) % art::colour_names.size());
    EXPECT_EQ((chosen.hat + 1) % art::hat_names.size(), initial.hat);
}

TEST_F(OfflineApp, AGamepadAloneCanChangeANameAndPlay) {
    press_keys({"PadUp", "PadUp", "PadA"});
    for (int letter = 0; letter < max_name_length; ++letter) press_keys({"PadLeft"});
    press_keys({"PadRight", "PadR", "PadRight", "PadL", "PadA", "PadB", "PadDown", "PadDown", "PadDown",
                "PadA", "PadA"});
    run_for(50ms);
    EXPECT_EQ(app->get_settings().name, "ba");
    EXPECT_GT(make_view().scene.focused_runner.height, 0);
}

TEST_F(OfflineApp, TheMouseAloneCanNavigateAndPlay) {
    app->get_input().activate_menu_item(0, 2, now);
    EXPECT_EQ(app->get_settings().difficulty, sim::Difficulty::classic);
    app->get_input().activate_menu_item(2, 0, now);
    press_keys({mouse_key});
    run_for(50ms);
    EXPECT_GT(make_view().scene.focused_runner.height, 0);
}

TEST_F(OfflineApp, AnUndersizedTerminalShowsTheMinimumSize) {
    EXPECT_THAT(render_text(79, 24), HasSubstr("needs 80 x 24"));
}

}  // namespace
}  // namespace stampede::client
