// The App on an in-memory Platform, driven as a front end drives it.
#include <algorithm>

#include <gmock/gmock.h>

#include "client/core/profile/player_key.hpp"
#include "client/core/ui/app.hpp"
#include "common/protocol/packets.hpp"
#include "common/util/format.hpp"
#include "tests/client/fake_platform.hpp"
#include "tests/support/runs.hpp"

namespace stampede::client {
namespace {

using protocol::Refusal;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Screens : public testing::Test {
protected:
    void launch_app(const LaunchOptions& launch, const Capabilities& capabilities = desktop_capabilities) {
        app.emplace(platform, capabilities, load_startup_data(platform, launch).value(), now);
        run_for(10ms);
    }

    /// Launches as "Ada", with `--join address`.
    void join_address(const std::string& address) {
        launch_app({.name = "Ada", .join = parse_address(address).value()});
    }

    /// Opens the page of the run "run1", and returns the id of its replay request.
    protocol::RequestId open_run_page() {
        launch_app({.name = "Ada", .join = Address{.host = "race.example", .run_id = "run1"}});
        get_server().log_in();
        run_for(20ms);
        return get_server().get_last_request<protocol::ReplayQuery>().request_id;
    }

    void run_for(Time duration) {
        for (const Time end = now + duration; now < end;) app->update(now += 10ms);
    }

    test::FakeConnection& get_server() { return platform.transport.connections.back(); }

    View draw_frame() {
        run_for(10ms);
        return app->make_view();
    }

    MenuModel get_menu() { return draw_frame().menu.value(); }

    std::vector<std::string> get_labels() {
        std::vector<std::string> labels;
        for (const MenuModel::Item& item : get_menu().items) labels.push_back(item.label);
        return labels;
    }

    std::size_t find_item(const std::string& label) {
        const std::vector<std::string> labels = get_labels();
        EXPECT_THAT(labels, Contains(label));
        return static_cast<std::size_t>(std::ranges::find(labels, label) - labels.begin());
    }

    void click_item(const std::string& label, int step = 0) {
        const std::size_t index = find_item(label);
        app->get_input().activate_menu_item(index, step, now);
        run_for(20ms);
    }

    void enter_text(const std::string& label, const std::string& text) {
        app->get_input().select_menu_item(find_item(label));
        app->get_input().handle_text(text);
    }

    test::FakePlatform platform;
    Time& now = platform.transport.now;
    std::optional<App> app;
};

TEST_F(Screens, ASoloRunIsPlayedAndSavedWithoutAConnection) {
    launch_app({});
    click_item("Play solo");
    app->get_input().handle_key_tap("Space", now);
    run_for(100ms);
    EXPECT_GT(draw_frame().scene.focused_runner.height, 0);
    run_for(10s);
    EXPECT_EQ(draw_frame().hud.banner, "GAME OVER");
    ASSERT_EQ(platform.saved.recent_runs.size(), 1);
    const replay::Replay& run = platform.saved.recent_runs.front().run;
    EXPECT_TRUE(replay::verify_replay(run, sim::Course(run.course)));
    EXPECT_EQ(platform.saved.scores.at("survival-standard-1").best, run.outcome.score);
    EXPECT_TRUE(platform.transport.connections.empty());

    launch_app({});
    click_item("Replays");
    EXPECT_THAT(get_labels(), ElementsAre("Choose a run to", "Survival, standard",
                                          "Survival, standard · best", "Open a file", "Back"));
}

TEST_F(Screens, StartupFailsIfTheReplayCannotBeLoaded) {
    EXPECT_EQ(load_startup_data(platform, {.replay_path = "lost"}).error(), "lost does not exist");
}

TEST_F(Screens, EachCapabilityEnablesOnlyItsOwnSettings) {
    launch_app({}, {.has_audio = true});
    click_item("Settings");
    EXPECT_THAT(get_labels(), testing::AllOf(Contains("Volume"), Not(Contains("Full screen"))));
    click_item("Keys");
    EXPECT_THAT(get_labels(), testing::AllOf(Contains("hop"), Not(Contains("quit"))));

    launch_app({}, {.has_window = true, .reports_key_releases = true, .has_quit_key = true});
    click_item("Settings");
    EXPECT_THAT(get_labels(), testing::AllOf(Not(Contains("Volume")), Contains("Full screen")));
    click_item("Keys");
    EXPECT_THAT(get_labels(), testing::AllOf(Not(Contains("hop")), Contains("quit")));
}

TEST_F(Screens, JoiningShowsTheLobbyAndSavesTheServerAndLeavingFreesTheSeat) {
    join_address("race.example/abcd");
    EXPECT_THAT(get_menu().paragraphs, ElementsAre("Connecting to race.example…"));
    EXPECT_EQ(platform.saved.settings.server, "");
    get_server().log_in();
    EXPECT_EQ(get_server().get_last_request<protocol::JoinLobby>().message.code, "ABCD");
    get_server().assign_seat(
        {.code = "ABCD", .kind = protocol::LobbyKind::custom, .members = {{1, "Ada"}, {2, "Bo"}}});
    const MenuModel menu = get_menu();
    EXPECT_EQ(menu.invitation, (Invitation{"https://race.example/play/ABCD", true}));
    EXPECT_EQ(menu.table.at(1).name, "Bo");
    EXPECT_EQ(platform.saved.settings.server, "race.example");

    click_item("Ready");
    EXPECT_EQ(get_server().get_last_request<protocol::Intent>().message, protocol::Intent::ready);
    click_item("Leave");
    EXPECT_EQ(get_server().find_requests<protocol::Leave>().size(), 1);
}

TEST_F(Screens, TheTitlesOnePrimaryItemStartsAQuickRaceWithTheChosenAppearance) {
    platform.saved.settings = {.colour = 4, .hat = 7};
    launch_app({});
    const MenuModel menu = get_menu();
    EXPECT_EQ(std::ranges::count(menu.items, true, &MenuModel::Item::is_primary), 1);
    EXPECT_TRUE(menu.items.at(menu.selected_index).is_primary);
    app->get_input().handle_key_tap("Enter", now);
    run_for(20ms);
    get_server().log_in();
    EXPECT_EQ(get_server().get_last_request<protocol::Login>().message.appearance, (art::Appearance{4, 7}));
    EXPECT_EQ(get_server().find_requests<protocol::QuickRace>().size(), 1);
}

TEST_F(Screens, ALobbyShowsEachMembersAppearanceAndItsTableScrolls) {
    join_address("race.example/abcd");
    get_server().log_in();
    get_server().assign_seat(
        {.members = {{1, "Ada"}, {.id = 2, .name = "Bo", .appearance = art::Appearance{3, 5}}}});
    EXPECT_EQ(get_menu().table.at(1).appearance, (art::Appearance{3, 5}));
    app->get_input().handle_key_tap("Right", now);
    EXPECT_EQ(get_menu().table_page, 1);
}

TEST_F(Screens, ARefusedJoinShowsTheReasonAndCanBeRetried) {
    join_address("race.example/NOPE");
    get_server().log_in();
    get_server().send_message(Refusal{Refusal::Reason::no_lobby, "There is no lobby NOPE."},
                              get_server().get_last_request<protocol::JoinLobby>().request_id);
    EXPECT_THAT(get_menu().paragraphs, ElementsAre("There is no lobby NOPE."));
    click_item("Try again");
    EXPECT_EQ(get_server().find_requests<protocol::JoinLobby>().size(), 2);
}

TEST_F(Screens, ARaceEndsWithItsResultsAndItsRank) {
    join_address("race.example");
    get_server().log_in();
    protocol::LobbyState lobby{.members = {{1, "Ada"}, {2, "Bo"}}, .racing = true};
    get_server().assign_seat(lobby);
    run_for(10ms);
    platform.transport.inbound_datagrams.push_back(
        protocol::encode_packet(protocol::ServerPacket{.time = now, .echo = 1}));
    protocol::RaceState race{
        .race = 1,
        .course = {sim::Mode::survival, sim::Difficulty::standard, 1},
        .start = now + 1s,
        .entrants = {{"Ada", protocol::EntrantKind::person, 1}, {"Bo", protocol::EntrantKind::person, 2}}};
    get_server().send_message(race);
    EXPECT_EQ(draw_frame().hud.banner, "1");
    EXPECT_FALSE(draw_frame().menu);
    run_for(10s);

    const sim::Course course(race.course);
    for (protocol::Entrant& entrant : race.entrants) {
        while (entrant.runner.is_running()) sim::step_runner(entrant.runner, {}, course);
        entrant.place = entrant.member == 1 ? 2 : 1;
    }
    lobby.racing = false;
    get_server().send_message(race);
    get_server().send_message(lobby);
    EXPECT_THAT(get_menu().paragraphs, testing::IsSupersetOf({"2nd of 2 · 41", "Saving…"}));
    get_server().send_message(protocol::RunSaved{
        .race = 1, .run_id = "run1", .board = "Survival", .rank = 3, .personal_best = true});
    const View view = draw_frame();
    EXPECT_THAT(view.menu.value().paragraphs, Contains("Now 3rd on Survival"));
    EXPECT_EQ(view.menu.value().table.at(0).name, "Bo");
    EXPECT_EQ(view.podium.at(1).name, "Ada");
    EXPECT_EQ(platform.saved.recent_runs.size(), 1);

    run_for(1s);
    click_item("Review your run");
    click_item("Practise it");
    EXPECT_EQ(draw_frame().hud.status, "Practice · not saved");

    // The next race closes both screens, and leaving it saves the run so far.
    race.race = 2;
    race.start = now + 1s;
    race.entrants = {{"Ada", protocol::EntrantKind::person, 1}, {"Bo", protocol::EntrantKind::person, 2}};
    lobby.racing = true;
    get_server().send_message(lobby);
    get_server().send_message(race);
    EXPECT_EQ(draw_frame().hud.banner, "1");
    run_for(3s);
    app.reset();
    ASSERT_EQ(platform.saved.recent_runs.size(), 2);
    EXPECT_EQ(platform.saved.recent_runs[0].run.outcome.status, sim::Status::stopped);
}

TEST_F(Screens, ThePasswordPromptMasksItsInputAndSavesAnAcceptedPassword) {
    join_address("race.example");
    get_server().accept();
    get_server().send_message(Refusal{Refusal::Reason::password, "This server needs a password."});
    enter_text("Password", "secret");
    EXPECT_EQ(get_menu().items.at(0).value, "******");
    click_item("Password");
    EXPECT_EQ(platform.saved.servers.at(0).password, "");
    get_server().log_in();
    EXPECT_EQ(get_server().get_last_request<protocol::Login>().message.password, "secret");
    EXPECT_EQ(get_server().find_requests<protocol::QuickRace>().size(), 1);
    EXPECT_EQ(platform.saved.servers.at(0).password, "secret");
}

TEST_F(Screens, ATakenNameOffersTheSuggestionOrAnotherName) {
    join_address("race.example");
    get_server().accept();
    get_server().send_message(Refusal{Refusal::Reason::name, "Ada is taken.", "Ada 2"});
    click_item("Play as Ada 2");
    get_server().accept();
    EXPECT_EQ(get_server().get_last_request<protocol::Login>().message.name, "Ada 2");

    get_server().send_message(Refusal{Refusal::Reason::name, "Ada 2 is taken."});
    enter_text("Another name", "Grace");
    click_item("Another name");
    get_server().accept();
    EXPECT_EQ(get_server().get_last_request<protocol::Login>().message.name, "Grace");
    EXPECT_EQ(platform.saved.settings.name, "Grace");
}

TEST_F(Screens, ATakenGeneratedNameIsReplacedWithoutAPrompt) {
    launch_app({.join = Address{"race.example"}});
    get_server().accept();
    get_server().send_message(Refusal{Refusal::Reason::name, "That name is taken.", "Rex 2"});
    EXPECT_THAT(get_labels(), ElementsAre("Cancel"));
    get_server().accept();
    const protocol::Login login = get_server().get_last_request<protocol::Login>().message;
    EXPECT_EQ(login.name, "Rex 2");
    EXPECT_TRUE(login.name_is_generated);
    EXPECT_EQ(platform.saved.settings.name, "");
}

TEST_F(Screens, TrustingAChangedCertificateIsNotTheDefaultItem) {
    platform.saved.servers = {{"race.example:7465", "old"}};
    join_address("race.example");
    get_server().accept("new");
    const MenuModel menu = get_menu();
    EXPECT_EQ(menu.title, "Is this the same server?");
    EXPECT_EQ(menu.items.at(menu.selected_index).label, "Try again");
    click_item("The host confirms it: trust the new certificate");
    get_server().accept("new");
    EXPECT_EQ(get_server().get_last_request<protocol::Login>().message.server, "sha256:new");
}

TEST_F(Screens, AServerThatShutsDownOffersItsAlternatives) {
    join_address("race.example");
    get_server().log_in({.name = "Ada", .alternatives = {"second.example"}});
    get_server().send_message(Refusal{Refusal::Reason::shutdown, "The server is stopping."});
    click_item("Go to second.example");
    EXPECT_EQ(get_server().address.host, "second.example");
    get_server().log_in();
    EXPECT_EQ(get_server().find_requests<protocol::QuickRace>().size(), 1);
}

TEST_F(Screens, HostingContinuesAfterTheLocalServerFailsToStart) {
    const auto working_server = std::exchange(platform.local_server, make_error("The port is in use."));
    launch_app({.name = "Ada"});
    click_item("More ways to play");
    click_item("Host a game");
    EXPECT_THAT(get_menu().paragraphs, ElementsAre("The port is in use."));
    platform.local_server = working_server;
    click_item("Try again");
    EXPECT_EQ(platform.announced_name, "Ada");
    get_server().log_in();
    EXPECT_TRUE(get_server().get_last_request<protocol::CreateLobby>().message.settings.listed);
}

TEST_F(Screens, ALanGameIsListedUntilItsAnnouncementExpires) {
    launch_app({});
    click_item("More ways to play");
    click_item("Join a server");
    platform.transport.inbound_broadcasts.push_back(protocol::encode_announcement({7465, "Bo"}));
    EXPECT_THAT(get_labels(), Contains("Bo's game"));
    run_for(5s);
    EXPECT_THAT(get_labels(), Not(Contains("Bo's game")));
}

TEST_F(Screens, TheBoardShowsItsEntriesAndRequestsEachChangeAndRun) {
    launch_app({});
    click_item("Leaderboards");
    get_server().log_in();
    run_for(20ms);
    const auto request = get_server().get_last_request<protocol::BoardQuery>();
    get_server().send_message(protocol::BoardPage{request.message, {{1, "Bo", 60'067, "run1"}}},
                              request.request_id);
    const std::size_t entry_index = find_item("   1  Bo");
    EXPECT_EQ(get_menu().items.at(entry_index).value, "1:00.067");

    click_item("Board", 1);
    run_for(200ms);
    EXPECT_EQ(get_server().get_last_request<protocol::BoardQuery>().message.span,
              protocol::BoardQuery::Span::week);
    click_item("   1  Bo");
    EXPECT_EQ(get_server().get_last_request<protocol::ReplayQuery>().message.run_id, "run1");
}

TEST_F(Screens, TheBoardPagesAndAnotherBoardStartsAtItsFirstPage) {
    launch_app({});
    click_item("Leaderboards");
    get_server().log_in();
    run_for(20ms);
    const auto request = get_server().get_last_request<protocol::BoardQuery>();
    get_server().send_message(protocol::BoardPage{request.message, {{1, "Bo", 60'067, "run1"}}, false, true},
                              request.request_id);
    for (const auto& [label, step, expected_page] :
         {std::tuple("Page", -1, 0), {"Page", 1, 1}, {"Board", 1, 0}}) {
        click_item(label, step);
        run_for(200ms);
        EXPECT_EQ(get_server().get_last_request<protocol::BoardQuery>().message.page, expected_page) << label;
    }
}

TEST_F(Screens, TheRunScreenIgnoresRefusalsAndRepliesOfOtherRequests) {
    const protocol::RequestId stale_id = open_run_page();
    get_server().close();
    run_for(10ms);
    get_server().log_in();
    run_for(20ms);
    const protocol::RequestId request_id = get_server().get_last_request<protocol::ReplayQuery>().request_id;
    get_server().send_message(Refusal{Refusal::Reason::request, "Unsolicited."});
    get_server().send_message(Refusal{Refusal::Reason::request, "Stale."}, stale_id);
    get_server().send_message(protocol::ReplayFile{"stale"}, stale_id);
    const View view = draw_frame();
    EXPECT_EQ(view.notice, "Unsolicited. Stale.");
    EXPECT_THAT(view.menu.value().paragraphs, ElementsAre(HasSubstr("Connecting")));

    const replay::Replay run = test::record_autopilot_run({sim::Mode::survival}, 50, 300);
    get_server().send_message(protocol::ReplayFile{replay::encode_replay(run)}, request_id);
    click_item("Watch the replay");
    EXPECT_THAT(draw_frame().hud.status, HasSubstr(" of " + std::to_string(run.outcome.ticks)));
}

TEST_F(Screens, TheRunScreenShowsTheRefusalOfItsOwnRequest) {
    const protocol::RequestId request_id = open_run_page();
    get_server().send_message(Refusal{Refusal::Reason::request, "There is no such run."}, request_id);
    const View view = draw_frame();
    EXPECT_THAT(view.menu.value().paragraphs, ElementsAre("There is no such run."));
    EXPECT_EQ(view.notice, "");
}

TEST_F(Screens, TheRunScreenRejectsAnInvalidReplay) {
    const protocol::RequestId request_id = open_run_page();
    get_server().send_message(protocol::ReplayFile{"invalid"}, request_id);
    EXPECT_THAT(get_labels(), ElementsAre("Back"));
}

TEST_F(Screens, AFirstVisitAsksForANameAndThenRaces) {
    launch_app({.asks_for_name = true}, browser_capabilities);
    EXPECT_THAT(get_labels(), ElementsAre("Name", "Learn to play first"));
    app->get_input().set_field_text(0, "   ");
    click_item("Name");
    EXPECT_THAT(draw_frame().notice, HasSubstr("needs a letter"));
    app->get_input().set_field_text(0, " Ada ");
    click_item("Name");
    get_server().log_in();
    EXPECT_EQ(get_server().get_last_request<protocol::Login>().message.name, "Ada");
    EXPECT_EQ(get_server().find_requests<protocol::QuickRace>().size(), 1);
}

TEST_F(Screens, AWebPageCannotExitOrChooseAServer) {
    launch_app({}, browser_capabilities);
    app->get_input().perform_action(Action::back, now);
    ASSERT_FALSE(app->is_finished());
    click_item("More ways to play");
    EXPECT_THAT(get_labels(), Not(Contains("Join a server")));
    click_item("Host a game");
    get_server().log_in();
    EXPECT_FALSE(platform.announced_name);
    EXPECT_FALSE(get_server().get_last_request<protocol::CreateLobby>().message.settings.listed);
}

TEST_F(Screens, AnImportedKeyGetsItsOwnProfileAndADamagedOneIsRefused) {
    const Bytes secret(player_secret_size, 's');
    launch_app({});
    click_item("Settings");
    click_item("Player key");
    enter_text("Import a key", "my.key");
    platform.chosen_file = format_player_key(secret).substr(0, 70);
    click_item("Import a key");
    EXPECT_THAT(get_menu().paragraphs, Contains(HasSubstr("my.key is not a player's key")));
    EXPECT_TRUE(platform.created_profiles.empty());

    platform.chosen_file = "\uFEFF" + format_player_key(secret) + "\r\n";
    click_item("Import a key");
    EXPECT_THAT(platform.created_profiles,
                ElementsAre(testing::Pair(make_imported_profile_id(secret), secret)));
}

TEST_F(Screens, AReplayEndsOnTheStoredTimeAndOrder) {
    const sim::CourseSpec course{sim::Mode::sprint, sim::Difficulty::standard, 7,
                                 sim::get_current_rule_set(sim::Mode::sprint).version};
    StartupData startup = load_startup_data(platform, {}).value();
    for (const int skill : {70, 100, 90, 80, 60, 50, 40, 30})
        startup.replays.push_back({test::record_autopilot_run(course, skill), std::to_string(skill)});
    std::vector<NamedReplay> expected_order = startup.replays;
    const auto get_time = [](const NamedReplay& replay) { return replay.run.outcome.time_ms; };
    const std::string expected_time = format_time(get_time(expected_order.front()));
    std::ranges::stable_sort(expected_order, {}, get_time);

    app.emplace(platform, browser_capabilities, std::move(startup), now);
    run_for(100s);
    const Hud hud = draw_frame().hud;
    EXPECT_EQ(hud.score, expected_time);
    ASSERT_EQ(hud.standings.size(), expected_order.size());
    for (std::size_t index = 0; index < expected_order.size(); ++index)
        EXPECT_EQ(hud.standings[index].name, expected_order[index].name);
}

}  // namespace
}  // namespace stampede::client
