// Lag never decides a race.
#include <format>
#include <set>

#include "tests/network/fixture.hpp"
#include "tests/network/scenario.hpp"

namespace stampede::test {
namespace {

TEST(Netcode, HundredsOfRacesOnBadNetworksComeOutAsTheyWouldOffline) {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        const Result<> verdict = race_on_bad_networks(seed);
        EXPECT_TRUE(verdict) << verdict.error();
    }
}

TEST(Netcode, ALateEntrantGetsTheRaceStateThoughTheWebSocketHasStalled) {
    SimulatedWorld world(1, {.standing_lobbies = {{"LATE", protocol::LobbyKind::standing}}});
    SimulatedPlayer& late = world.add_player("Late", protocol::JoinLobby{"late", true});
    late.auto_ready = false;
    world.add_player("Early", protocol::JoinLobby{"late"});
    world.run_for(1s);
    ASSERT_FALSE(late.get_race().get_seat());
    late.down.stall_stream_until(world.get_time() + 20s);
    late.auto_ready = true;
    expect_clean_finish(world, late);
}

TEST(Netcode, TheResultAt300MsIsTheResultAtNone) {
    SimulatedWorld world(1, {.standing_lobbies = {{"SAME", protocol::LobbyKind::standing, {.seed = 5}}}});
    const client::Bot::Config plan{.skill = 50, .seed = 9};
    SimulatedPlayer& far =
        world.add_player("Far", protocol::JoinLobby{"same"}, {.round_trip = 300ms, .jitter = 50ms}, plan);
    ASSERT_TRUE(world.run_until(is_in_lobby(far)));
    SimulatedPlayer& near = world.add_player("Near", protocol::JoinLobby{"same"}, {.round_trip = 0ms}, plan);
    ASSERT_TRUE(world.run_until([&] { return near.bot.is_done() && far.bot.is_done(); }));
    EXPECT_EQ(near.reports[0].outcome, far.reports[0].outcome);
    EXPECT_EQ(near.reports[0].place, 1);
    EXPECT_EQ(far.reports[0].place, 1);
}

TEST(Netcode, PastTheWindowTheClientRollsBackAndNobodyElseNotices) {
    SimulatedWorld world(2);
    SimulatedPlayer& disconnected = world.add_player("Unlucky", quick_sprint);
    SimulatedPlayer& other = world.add_player("Other", quick_sprint);
    ASSERT_TRUE(world.run_until(has_reached_tick(disconnected, 600)));
    disconnected.conditions.udp_blocked = true;
    world.cut_connection(disconnected);
    world.run_for(4s);
    disconnected.conditions.udp_blocked = false;
    world.connect_player(disconnected);
    world.run_for(500ms);
    EXPECT_GT(disconnected.get_race().get_overrule_count(), 0);
    EXPECT_GT(disconnected.get_race().get_local_runner().crashes, 0);

    expect_clean_finish(world, other);
    ASSERT_TRUE(world.run_until(has_saved_runs(disconnected)));
    EXPECT_TRUE(disconnected.reports[0].overruled);
    EXPECT_EQ(disconnected.reports[0].outcome, world.store.find_last_run("Unlucky")->replay.outcome);
    EXPECT_EQ(disconnected.get_race().get_desync_count(), 0);
}

TEST(Netcode, WithUdpBlockedFromTheStartTheWebSocketCarriesTheRace) {
    SimulatedWorld world(3);
    SimulatedPlayer& player =
        world.add_player("Walled", quick_sprint, {.round_trip = 300ms, .jitter = 50ms, .udp_blocked = true});
    expect_clean_finish(world, player);
    EXPECT_TRUE(player.reports[0].udp_down);
}

TEST(Netcode, UdpCanGoAndComeBackAtAnyMomentOfARace) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        SimulatedWorld world(seed, {}, 10);
        SimulatedPlayer& player =
            world.add_player("Flaky", quick_sprint, {.round_trip = 300ms, .jitter = 50ms});
        ASSERT_TRUE(world.run_until(has_reached_tick(player, 400 + static_cast<int>(seed))));
        player.conditions.udp_blocked = true;
        world.run_for(10s);
        EXPECT_TRUE(player.session->get_link()->is_udp_down(player.to_local_time(world.get_time())));
        player.conditions.udp_blocked = false;
        expect_clean_finish(world, player);
        EXPECT_FALSE(player.reports[0].udp_down);
    }
}

TEST(Netcode, ANewPortANewAddressAndALostConnectionDoNotEndARun) {
    SimulatedWorld world(4);
    SimulatedPlayer& player =
        world.add_player("Roaming", quick_sprint, {.round_trip = 200ms, .loss_percent = 5});
    ASSERT_TRUE(world.run_until(has_reached_tick(player, 400)));
    player.path.port = 999;
    world.run_for(5s);
    world.cut_connection(player);
    player.path.remote[0] = 7;
    world.run_for(25s);
    world.connect_player(player);
    expect_clean_finish(world, player);
    EXPECT_FALSE(player.reports[0].udp_down);
}

TEST(Netcode, ARestartedClientGetsItsSeatBackAtOnceAndNeverReusesANonce) {
    SimulatedWorld world(5);
    std::set<Bytes> nonces;
    world.on_client_datagram = [&](const Bytes& datagram) {
        EXPECT_TRUE(nonces.insert(datagram.substr(0, 8)).second);
    };
    SimulatedPlayer& player = world.add_player("Phoenix", quick_sprint);
    ASSERT_TRUE(world.run_until(has_reached_tick(player, 600)));
    const auto course = player.get_race().get_state().course;

    // The old connection is left dangling, as after a power cut.
    player.restart();
    player.session->request_lobby(quick_sprint);
    world.connect_player(player);
    ASSERT_TRUE(world.run_until(has_reached_tick(player, 601), 400ms));
    EXPECT_EQ(player.get_race().get_state().course, course);
    ASSERT_TRUE(world.run_until([&] { return player.session->get_saved_run().has_value(); }));
    EXPECT_EQ(world.store.find_last_run("Phoenix")->replay.outcome.status, sim::Status::finished);
    EXPECT_EQ(player.get_race().get_overrule_count(), 0);
}

TEST(Netcode, AClientRestartedBetweenRacesKnowsItsResultAndRacesAgain) {
    SimulatedWorld world(5);
    SimulatedPlayer& player = world.add_player("Phoenix", quick_survival, {}, {.max_input_ticks = 0});
    ASSERT_TRUE(world.run_until(has_saved_runs(player)));
    player.bot = client::Bot({.max_input_ticks = 0});
    player.auto_ready = false;
    player.restart();
    player.session->request_lobby(quick_survival);
    world.connect_player(player);
    world.run_for(400ms);
    EXPECT_EQ(player.session->get_saved_run().value().run_id, player.reports[0].run_id);
    player.auto_ready = true;
    ASSERT_TRUE(world.run_until(has_saved_runs(player, 2)));
    EXPECT_NE(player.reports[1].run_id, player.reports[0].run_id);
}

TEST(Netcode, BotsRestartedForAnotherGameDoNotWaitForTheRunsThatTheyLeft) {
    SimulatedWorld world(5);
    std::vector<SimulatedPlayer*> players(8);
    for (int number = 0; SimulatedPlayer*& player : players)
        player = &world.add_player("Bot " + std::to_string(number++), quick_sprint);
    ASSERT_TRUE(world.run_until(has_reached_tick(*players[0], 100)));
    // They come back together, so most get the RaceState before the LobbyState that names its mode.
    for (SimulatedPlayer* player : players) {
        player->bot = client::Bot({.max_input_ticks = 0});
        player->restart();
        player->session->request_lobby(quick_survival);
        world.connect_player(*player);
        world.run_for(5ms);
    }
    for (const SimulatedPlayer* player : players) {
        ASSERT_TRUE(world.run_until(has_saved_runs(*player), 60s));
        EXPECT_EQ(player->reports[0].course.mode, sim::Mode::survival);
    }
}

TEST(Netcode, AFrozenClientResynchronisesWithinASecond) {
    for (const Time freeze : {200ms, 2000ms, 8000ms}) {
        SimulatedWorld world(
            6, {.standing_lobbies = {{"BIG", protocol::LobbyKind::standing, {.seats = 64, .bots = 62}}}});
        SimulatedPlayer& player =
            world.add_player("Frozen", protocol::JoinLobby{"big"}, {.round_trip = 100ms});
        ASSERT_TRUE(world.run_until(has_reached_tick(player, 600)));
        player.frozen_until = world.get_time() + freeze;
        world.run_for(freeze + 1s);

        const sim::Tick present = to_ticks(world.get_time() - player.get_race().get_state().start);
        EXPECT_NEAR(player.get_race().get_local_runner().tick, present, 2);
        for (const protocol::Entrant& entrant : player.get_race().get_state().entrants)
            EXPECT_NEAR(entrant.runner.tick, present, 15);
        EXPECT_EQ(player.get_race().get_desync_count(), 0);
        EXPECT_EQ(player.get_race().get_overrule_count() > 0, freeze > 2s) << to_milliseconds(freeze);
    }
}

TEST(Netcode, AStallOfTheServerOverrulesNobody) {
    for (const Time stall : {1400ms, 4000ms, 25'000ms}) {
        for (const Time start : {2s, 20s, 62s}) {
            SCOPED_TRACE(std::format("a stall of {} at {}", stall, start));
            SimulatedWorld world(6, {}, 10);
            const std::array players{
                &world.add_player("Near", quick_sprint),
                &world.add_player("Far", quick_sprint,
                                  {.round_trip = 300ms, .jitter = 50ms, .loss_percent = 10}),
                &world.add_player("No UDP", quick_sprint, {.round_trip = 100ms, .udp_blocked = true})};
            world.run_for(start + 1500ms);
            world.stall_server(stall);
            for (const SimulatedPlayer* player : players) expect_clean_finish(world, *player);
        }
    }
}

TEST(Netcode, TwoStallsInQuickSuccessionOverruleNobody) {
    SimulatedWorld world(6);
    SimulatedPlayer& player = world.add_player("Ada", quick_sprint, {.round_trip = 200ms});
    ASSERT_TRUE(world.run_until(has_reached_tick(player, 600)));
    for (int count = 0; count < 2; ++count, world.run_for(4050ms)) world.stall_server(4s);
    expect_clean_finish(world, player);
}

TEST(Netcode, ALongGapInTheLogIsRepairedByASnapshot) {
    SimulatedWorld world(
        7, {.standing_lobbies = {{"BIG", protocol::LobbyKind::standing, {.seats = 64, .bots = 62}}}});
    world.add_player("Racer", protocol::JoinLobby{"big"});
    SimulatedPlayer& spectator = world.add_player("Watcher", protocol::JoinLobby{"big", true});
    spectator.auto_ready = false;
    world.run_for(10s);
    spectator.conditions.udp_blocked = true;
    world.cut_connection(spectator);
    world.run_for(8s);
    spectator.conditions.udp_blocked = false;
    world.connect_player(spectator);
    world.run_for(1s);
    EXPECT_NEAR(spectator.get_race().get_state().entrants[5].runner.tick,
                to_ticks(world.get_time() - spectator.get_race().get_state().start), 15);
    EXPECT_EQ(spectator.get_race().get_desync_count(), 0);
}

TEST(Netcode, AChecksumFindsADesyncAndASnapshotRepairsIt) {
    SimulatedWorld world(8);
    SimulatedPlayer& player = world.add_player("Faulty", quick_sprint);
    ASSERT_TRUE(world.run_until(has_reached_tick(player, 600)));
    protocol::RaceState corrupted = player.get_race().get_state();
    corrupted.entrants[3].runner.progress ^= 4;
    player.session->get_race()->merge_snapshot(corrupted);
    world.run_for(1200ms);
    EXPECT_EQ(player.get_race().get_desync_count(), 1);
    world.run_for(10s);
    EXPECT_EQ(player.get_race().get_desync_count(), 1);
}

TEST(Netcode, AClockThatIsHalfAPerCentOffChangesNothing) {
    for (const int drift : {-5'000, 5'000}) {
        SimulatedWorld world(9);
        SimulatedPlayer& player = world.add_player(
            "Drifter", protocol::SoloRace{}, {.round_trip = 150ms, .jitter = 30ms, .drift_ppm = drift},
            {.skill = 100, .max_input_ticks = 20 * 60 * sim::ticks_per_second});
        ASSERT_TRUE(world.run_until(has_reached_tick(player, 70'000), 21min));
        EXPECT_NEAR(player.get_race().get_local_runner().tick,
                    to_ticks(world.get_time() - player.get_race().get_state().start), 3);
        EXPECT_EQ(player.get_race().get_overrule_count(), 0);
    }
}

TEST(Netcode, ASuspendedClockIsCorrected) {
    SimulatedWorld world(10);
    SimulatedPlayer& player = world.add_player("Suspended", quick_sprint);
    ASSERT_TRUE(world.run_until(has_reached_tick(player, 300)));
    player.frozen_until = world.get_time() + 3s;
    world.run_for(3s);
    player.clock_offset -= 3s;
    world.run_for(1s);
    EXPECT_NEAR(player.get_race().get_local_runner().tick,
                to_ticks(world.get_time() - player.get_race().get_state().start), 2);
}

TEST(Netcode, ReplayedAndForgedDatagramsGainNothingAndGetNoReply) {
    SimulatedWorld world(11);
    std::vector<Bytes> sent_datagrams;
    world.on_client_datagram = [&](const Bytes& datagram) { sent_datagrams.push_back(datagram); };
    const server::DatagramPath foreign_path{.port = 666};
    world.on_server_datagram = [&](const server::Datagram& datagram) {
        EXPECT_NE(datagram.path, foreign_path);
    };
    SimulatedPlayer& player = world.add_player("Victim", quick_sprint);
    ASSERT_TRUE(world.run_until(has_reached_tick(player, 600)));
    const std::vector<Bytes> captured = sent_datagrams;
    world.run_for(100ms);

    std::ignore = world.shard.take_metrics();
    for (Bytes datagram : captured) {
        world.inject_datagram(datagram, foreign_path);
        datagram[4] = 0x7f;
        world.inject_datagram(datagram, foreign_path);
        world.inject_datagram(datagram.substr(0, 3), foreign_path);
    }
    EXPECT_EQ(world.shard.take_metrics().dropped_datagram_count, 3 * captured.size());
    expect_clean_finish(world, player);
}

TEST(Netcode, AnUnvalidatedAddressGetsNoMoreBytesThanItSent) {
    SimulatedWorld world(12);
    const server::DatagramPath spoofed_path{.port = 666};
    std::size_t sent = 0;
    std::size_t answered = 0;
    // The player's own datagrams, authentic in every way, with someone else's address as their source.
    world.on_client_datagram = [&](const Bytes& datagram) {
        sent += datagram.size();
        world.inject_datagram(datagram, spoofed_path);
    };
    world.on_server_datagram = [&](const server::Datagram& datagram) {
        if (datagram.path == spoofed_path) answered += datagram.bytes.size();
        EXPECT_LE(answered, sent);
    };
    world.add_player("Spoofer", quick_sprint);
    world.run_for(20s);
    EXPECT_GT(answered, 0);
}

}  // namespace
}  // namespace stampede::test
