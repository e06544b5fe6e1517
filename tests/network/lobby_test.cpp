// Lobbies never keep anyone waiting.
#include "common/util/text.hpp"
#include "tests/network/fixture.hpp"
#include "tests/support/runs.hpp"

namespace stampede::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

constexpr client::Bot::Config short_runs{.skill = 100, .race_count = 9, .max_input_ticks = 400};

std::ptrdiff_t count_entrants(protocol::EntrantKind kind, const SimulatedPlayer& player) {
    return std::ranges::count(player.get_race().get_state().entrants, kind, &protocol::Entrant::kind);
}

/// A host and a guest in a private lobby, neither of them ready.
class PrivateLobby : public testing::Test {
protected:
    void open_lobby(const protocol::LobbySettings& settings) {
        host = &add_member("Host", protocol::CreateLobby{settings});
        code = host->session->get_lobby()->code;
        guest = &add_member("Guest", protocol::JoinLobby{" " + fold_case(code)});
    }

    SimulatedPlayer& add_member(const char* name, const protocol::ClientMessage& destination) {
        SimulatedPlayer& player = world.add_player(name, destination, {}, short_runs);
        player.auto_ready = false;
        world.run_for(500ms);
        return player;
    }

    void send_request(SimulatedPlayer* player, const protocol::ClientMessage& request) {
        player->session->send_request(request);
        world.run_for(200ms);
    }

    SimulatedWorld world{1};
    SimulatedPlayer* host = nullptr;
    SimulatedPlayer* guest = nullptr;
    std::string code;
};

TEST(QuickRace, EveryoneSeesAPlayersAppearanceInTheLobbyAndInTheRace) {
    SimulatedWorld world(1);
    SimulatedPlayer& ada = world.add_player("Ada", quick_sprint);
    const art::Appearance appearance{0, 7};
    ada.session->get_credentials().appearance = appearance;
    const SimulatedPlayer& bo = world.add_player("Bo", quick_sprint);
    ASSERT_TRUE(world.run_until(has_reached_tick(bo, 60)));
    const auto expect_appearances = [&](const auto& players) {
        EXPECT_EQ(
            std::ranges::count_if(players, [](const auto& player) { return player.appearance.has_value(); }),
            1);
        for (const auto& player : players) EXPECT_EQ(player.appearance == appearance, player.name == "Ada");
    };
    expect_appearances(bo.session->get_lobby()->members);
    expect_appearances(bo.get_race().get_state().entrants);
}

TEST(QuickRace, APersonAloneIsRacingLabelledFillersWithinFiveSeconds) {
    SimulatedWorld world(1);
    SimulatedPlayer& player = world.add_player("Alone", quick_sprint, {.round_trip = 100ms});
    ASSERT_TRUE(world.run_until(has_reached_tick(player, 1), 5s));
    EXPECT_EQ(count_entrants(protocol::EntrantKind::filler, player), 7);
}

TEST(QuickRace, AFillerGivesUpItsSeatDuringTheCountdown) {
    SimulatedWorld world(2);
    SimulatedPlayer& first = world.add_player("First", quick_sprint);
    world.run_for(2400ms);
    SimulatedPlayer& second = world.add_player("Second", quick_sprint);
    ASSERT_TRUE(world.run_until(has_reached_tick(second, 1), 2s));
    EXPECT_EQ(count_entrants(protocol::EntrantKind::filler, first), 6);
    expect_clean_finish(world, first);
    expect_clean_finish(world, second);
}

TEST(QuickRace, SomeoneWhoJoinsByItsCodeWatchesAndIsInTheNextRace) {
    SimulatedWorld world(3);
    SimulatedPlayer& early = world.add_player("Early", quick_survival, {}, short_runs);
    ASSERT_TRUE(world.run_until(has_reached_tick(early, 100)));
    SimulatedPlayer& late =
        world.add_player("Late", protocol::JoinLobby{early.session->get_lobby()->code}, {}, short_runs);
    world.run_for(1s);
    EXPECT_FALSE(late.get_race().get_seat());
    // Behind by no more than the 8 ticks between two packets, the 2 between two updates, the trip and a
    // frame.
    EXPECT_NEAR(late.get_race().get_state().entrants[0].runner.tick, early.get_race().get_local_runner().tick,
                8 + 2 + 2 + 1);
    ASSERT_TRUE(world.run_until(has_saved_runs(late)));
    EXPECT_EQ(late.reports[0].course, early.get_race().get_state().course);
    EXPECT_NE(late.reports[0].course, early.reports[0].course);
}

TEST(QuickRace, TwoLonePlayersAreMatched) {
    SimulatedWorld world(3);
    std::vector<SimulatedPlayer*> players;
    players.reserve(9);
    for (int index = 0; index < 9; ++index, world.run_for(50ms)) {
        players.push_back(&world.add_player(append_name_number("P", index), quick_survival, {}, short_runs));
    }
    world.run_for(5s);
    for (SimulatedPlayer* leaving_player : std::span(players).subspan(1, 7))
        leaving_player->session->leave_lobby();
    EXPECT_TRUE(world.run_until(
        [&] {
            return players[0]->session->get_race() && !players[0]->reports.empty() &&
                   count_entrants(protocol::EntrantKind::person, *players[0]) == 2;
        },
        30s));
}

TEST(QuickRace, ARaceThatNobodyRanStoresNothing) {
    SimulatedWorld world(3);
    SimulatedPlayer& leaving_player = world.add_player("Leaver", quick_sprint);
    world.run_for(2s);
    world.add_player("Watcher", protocol::JoinLobby{leaving_player.session->get_lobby()->code, true})
        .auto_ready = false;
    world.run_for(200ms);
    leaving_player.session->leave_lobby();
    world.run_for(10s);
    EXPECT_TRUE(world.store.runs.empty());
}

TEST(QuickRace, GamesAreKeptApartAndFortyBehindOneAddressAllGetIn) {
    SimulatedWorld world(4);
    SimulatedPlayer& other =
        world.add_player("Other", protocol::QuickRace{.difficulty = sim::Difficulty::brutal});
    std::vector<SimulatedPlayer*> players;
    for (int index = 0; index < 40; ++index, world.run_for(50ms))
        players.push_back(&world.add_player(append_name_number("Pupil", index), quick_sprint));
    world.run_for(5s);
    for (const SimulatedPlayer* player : players) {
        ASSERT_TRUE(has_reached_tick(*player, 1)());
        EXPECT_EQ(count_entrants(protocol::EntrantKind::person, *player), 8);
    }
    EXPECT_EQ(count_entrants(protocol::EntrantKind::person, other), 1);
    EXPECT_EQ(world.control.get_directory().size(), 6);
}

TEST(QuickRace, FillersDoNotKeepARaceGoingOnceThePlayersAreDone) {
    SimulatedWorld world(5);
    SimulatedPlayer& player = world.add_player("Clumsy", quick_survival, {}, {.max_input_ticks = 0});
    ASSERT_TRUE(world.run_until(
        [&] { return has_reached_tick(player, 1)() && !player.get_race().get_local_runner().is_running(); }));
    world.run_for(200ms);
    EXPECT_TRUE(player.get_race().is_over());
    EXPECT_EQ(world.store.runs.size(), 8);
    for (const server::RunRecord& run : world.store.runs)
        EXPECT_TRUE(replay::verify_replay(run.replay, player.get_race().get_course()));
}

TEST(QuickRace, ALobbyWhosePlayerDisconnectsStoresTheRunAndCloses) {
    SimulatedWorld world(6);
    SimulatedPlayer& player = world.add_player("Gone", quick_sprint);
    ASSERT_TRUE(world.run_until(has_reached_tick(player, 600)));
    world.cut_connection(player);
    player.frozen_until = never;
    SimulatedPlayer& newcomer = world.add_player("Newcomer", quick_sprint);
    EXPECT_TRUE(world.run_until(has_reached_tick(newcomer, 1), 5s));
    ASSERT_TRUE(world.run_until([&] { return world.store.find_last_run("Gone") != nullptr; },
                                protocol::seat_timeout));
    EXPECT_EQ(world.store.find_last_run("Gone")->replay.outcome.status, sim::Status::stopped);
    EXPECT_EQ(world.control.get_directory().size(), 1);
    EXPECT_EQ(world.control.get_player_count(), 1);
}

TEST(QuickRace, FillersGetBetterForAPlayerWhoBeatsThem) {
    SimulatedWorld world(7);
    SimulatedPlayer& player = world.add_player("Ace", quick_sprint, {}, {.skill = 100, .race_count = 6});
    ASSERT_TRUE(world.run_until(has_saved_runs(player, 6), 10min));
    const auto filler_time = [&](std::size_t race) {
        int total = 0;
        for (std::size_t index = 8 * race; index < 8 * race + 8; ++index)
            total += world.store.runs[index].replay.outcome.time_ms;
        return total;
    };
    EXPECT_LT(filler_time(5), filler_time(0) - 5'000);
}

TEST(Survival, TheOthersRaceAgainWhileTheWinnerRunsOn) {
    SimulatedWorld world(
        8, {.standing_lobbies = {{"LONG", protocol::LobbyKind::standing, {.mode = sim::Mode::survival}}}});
    SimulatedPlayer& winner =
        world.add_player("Winner", protocol::JoinLobby{"long"}, {}, {.skill = 100, .max_input_ticks = 3000});
    SimulatedPlayer& loser = world.add_player("Loser", protocol::JoinLobby{"long"}, {}, short_runs);
    ASSERT_TRUE(world.run_until(has_saved_runs(loser, 2)));
    EXPECT_EQ(loser.reports[0].place, 2);
    EXPECT_TRUE(winner.get_race().get_local_runner().is_running());
    ASSERT_TRUE(world.run_until(has_saved_runs(winner)));
    EXPECT_EQ(winner.reports[0].place, 1);
    EXPECT_GT(winner.reports[0].outcome.ticks, 3000);
    EXPECT_FALSE(winner.reports[0].overruled);
}

TEST_F(PrivateLobby, AllReadyStartsAThreeSecondCountdown) {
    open_lobby({});
    send_request(host, protocol::Intent::ready);
    EXPECT_FALSE(host->session->get_race());
    guest->session->send_request(protocol::Intent::ready);
    const Time requested_at = world.get_time();
    ASSERT_TRUE(world.run_until(has_reached_tick(*guest, 1)));
    EXPECT_NEAR(to_seconds(world.get_time() - requested_at), 3, 0.1);
}

TEST_F(PrivateLobby, AnIdleHostHoldsUpOneStartForTwentySecondsAndThenWatches) {
    open_lobby({.mode = sim::Mode::survival});
    guest->auto_ready = true;
    EXPECT_FALSE(world.run_until(has_reached_tick(*guest, 1), 19s));
    EXPECT_TRUE(world.run_until(has_reached_tick(*guest, 1), 1100ms));
    EXPECT_FALSE(host->get_race().get_seat());
    ASSERT_TRUE(world.run_until(has_saved_runs(*guest)));
    EXPECT_TRUE(world.run_until([&] { return guest->get_race().get_state().race == 2; }, 300ms));
}

TEST_F(PrivateLobby, OnlyAPrivateLobbyMayHoldItsTimer) {
    open_lobby({.hold = true});
    send_request(guest, protocol::Intent::ready);
    EXPECT_FALSE(world.run_until(has_reached_tick(*guest, 1), 60s));
    send_request(host, protocol::Configure{{.listed = true, .hold = true}});
    EXPECT_TRUE(world.run_until(has_reached_tick(*guest, 1), 20s));
}

TEST_F(PrivateLobby, IsListedOnlyOnceItIsMadePublic) {
    open_lobby({});
    send_request(guest, protocol::ListLobbies{});
    EXPECT_TRUE(guest->session->get_inbox().lobbies->lobbies.empty());
    send_request(host, protocol::Configure{{.listed = true}});
    send_request(guest, protocol::ListLobbies{});
    EXPECT_THAT(guest->session->get_inbox().lobbies->lobbies,
                testing::ElementsAre(protocol::LobbyListing{
                    .code = code, .kind = protocol::LobbyKind::custom, .racers = 2, .seats = 8}));
}

TEST_F(PrivateLobby, OnlyTheHostConfiguresAndKicksAndTheRolePassesOn) {
    open_lobby({});
    send_request(guest, protocol::Configure{{.seed = 1}});
    send_request(guest, protocol::Kick{host->session->get_local_member()->id});
    EXPECT_EQ(guest->session->get_inbox().notices.size(), 2);
    EXPECT_EQ(guest->session->get_lobby()->members.size(), 2);

    host->session->leave_lobby();
    world.run_for(200ms);
    const protocol::LobbySettings chosen{sim::Mode::survival, sim::Difficulty::brutal, 77, 8, 3};
    send_request(guest, protocol::Configure{chosen});
    send_request(guest, protocol::Intent::ready);
    EXPECT_EQ(guest->get_race().get_state().course, (sim::CourseSpec{chosen.mode, chosen.difficulty, 77}));
    EXPECT_EQ(count_entrants(protocol::EntrantKind::filler, *guest), 3);
    ASSERT_TRUE(world.run_until([&] { return guest->session->get_saved_run().has_value(); }));
    EXPECT_EQ(world.store.find_last_run("Guest")->seeding, server::Seeding::chosen);
}

TEST_F(PrivateLobby, AKickedPlayerCannotComeBack) {
    open_lobby({});
    send_request(host, protocol::Kick{guest->session->get_local_member()->id});
    EXPECT_THAT(guest->session->get_join_error().value(), HasSubstr("put you out"));
    guest->session->request_lobby(protocol::JoinLobby{code});
    world.run_for(200ms);
    EXPECT_THAT(guest->session->get_join_error().value(), HasSubstr("put you out"));
    EXPECT_EQ(host->session->get_lobby()->members.size(), 1);
}

TEST_F(PrivateLobby, WhoeverFindsNoSeatWatches) {
    open_lobby({.seats = 2});
    SimulatedPlayer& third = add_member("Third", protocol::JoinLobby{code});
    EXPECT_EQ(third.session->get_local_member()->intent, protocol::Intent::spectate);
    send_request(guest, protocol::Intent::spectate);
    send_request(&third, protocol::Intent::ready);
    EXPECT_EQ(third.session->get_local_member()->intent, protocol::Intent::ready);
}

TEST_F(PrivateLobby, ChatReachesEveryoneAndIsLimited) {
    open_lobby({});
    for (int index = 0; index < 7; ++index) guest->session->send_request(protocol::SendChat{"привет"});
    send_request(host, protocol::SendChat{"\x1b[2J"});
    send_request(host, protocol::SendChat{std::string(121, 'a')});
    EXPECT_EQ(host->session->get_inbox().chat.size(), 5);
    EXPECT_EQ(host->session->get_inbox().chat[0].name, "Guest");
    EXPECT_THAT(guest->session->get_inbox().notices, Contains(HasSubstr("too fast")));
    EXPECT_EQ(host->session->get_inbox().notices.size(), 2);
}

TEST(Lobby, SixtyFourRaceAndMoreWatch) {
    SimulatedWorld world(
        9, {.standing_lobbies = {
                {"BIG", protocol::LobbyKind::standing, {.mode = sim::Mode::survival, .seats = 64}}}});
    std::vector<SimulatedPlayer*> players;
    players.reserve(70);
    for (int index = 0; index < 70; ++index)
        players.push_back(&world.add_player(append_name_number("A long, long name", index),
                                            protocol::JoinLobby{"big"}, {}, {.max_input_ticks = 500}));
    ASSERT_TRUE(world.run_until([&] { return world.store.runs.size() == 64; }));
    world.run_for(100ms);
    const auto racers = std::ranges::count_if(players, [](const SimulatedPlayer* player) {
        return player->reports.size() == 1 && !player->reports[0].overruled;
    });
    EXPECT_EQ(racers, 64);
}

TEST(Solo, AGhostRunsItsRecordedKeysOnItsOwnCourse) {
    SimulatedWorld world(10);
    SimulatedPlayer& first =
        world.add_player("First", protocol::SoloRace{.mode = sim::Mode::sprint}, {}, {.skill = 40});
    ASSERT_TRUE(world.run_until(has_saved_runs(first)));
    EXPECT_EQ(world.store.runs[0].seeding, server::Seeding::fresh);
    SimulatedPlayer& second =
        world.add_player("Second", protocol::SoloRace{.ghost = first.reports[0].run_id});
    ASSERT_TRUE(world.run_until(has_saved_runs(second)));
    EXPECT_EQ(world.store.find_last_run("Ghost")->replay, world.store.find_last_run("First")->replay);
    EXPECT_EQ(world.store.find_last_run("Second")->seeding, server::Seeding::chosen);
}

TEST(Solo, AGhostThatOutlastsThePlayerByMinutesKeepsItsResult) {
    for (const bool player_leaves : {false, true}) {
        SimulatedWorld world(10);
        const replay::Replay original =
            record_autopilot_run({sim::Mode::survival, sim::Difficulty::standard, 3}, sim::max_skill, 50'000);
        ASSERT_EQ(original.outcome.ticks, 50'000);
        world.store.runs.push_back({.id = "original", .replay = original});
        SimulatedPlayer& player =
            world.add_player("Brief", protocol::SoloRace{.ghost = "original"}, {}, {.max_input_ticks = 0});
        ASSERT_TRUE(world.run_until(has_reached_tick(player, 100)));
        if (player_leaves) player.session->leave_lobby();
        ASSERT_TRUE(world.run_until([&] { return world.store.find_last_run("Ghost") != nullptr; }, 10s));
        EXPECT_EQ(world.store.find_last_run("Ghost")->replay, original);
        world.run_for(200ms);
        if (!player_leaves) {
            EXPECT_EQ(sim::compute_score(player.get_race().get_state().entrants[1].runner,
                                         player.get_race().get_course()),
                      original.outcome.score);
        }
    }
}

TEST(Solo, ASlowGhostFinishesItsSprintAfterTheCutOff) {
    SimulatedWorld world(10);
    const sim::CourseSpec spec{.seed = 3};
    const replay::Replay original =
        record_run(spec, sim::Course(spec), [](const sim::Runner&) { return sim::Keys{}; });
    ASSERT_GT(original.outcome.time_ms, 82'000);
    world.store.runs.push_back({.id = "original", .replay = original});
    ASSERT_TRUE(
        world.run_until(has_saved_runs(world.add_player("Fast", protocol::SoloRace{.ghost = "original"}))));
    EXPECT_EQ(world.store.find_last_run("Ghost")->replay, original);
}

TEST(QuickRace, FillersRunToTheirOwnEndsThoughTheServerStops) {
    SimulatedWorld world(5);
    ASSERT_TRUE(world.run_until(has_reached_tick(world.add_player("Ada", quick_survival), 100)));
    world.shard.stop_races(world.get_time());
    world.run_for(100ms);
    ASSERT_EQ(world.store.runs.size(), 8);
    for (const server::RunRecord& run : world.store.runs)
        EXPECT_EQ(run.replay.outcome.status, run.key.empty() ? sim::Status::crashed : sim::Status::stopped);
}

TEST(Solo, TheDailyCourseHasTheServersSeed) {
    SimulatedWorld world(11);
    SimulatedPlayer& player =
        world.add_player("Daily", protocol::SoloRace{.daily = true, .seed = 1}, {}, short_runs);
    ASSERT_TRUE(world.run_until(has_saved_runs(player)));
    EXPECT_EQ(player.reports[0].course.seed, world.store.get_daily_seed());
    EXPECT_EQ(world.store.runs[0].seeding, server::Seeding::daily);
}

}  // namespace
}  // namespace stampede::test
