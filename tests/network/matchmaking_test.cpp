// A quick race starts soon, with whoever else is free.
#include "common/util/text.hpp"
#include "tests/network/fixture.hpp"

namespace stampede::test {
namespace {

bool are_in_same_race(const SimulatedPlayer& first, const SimulatedPlayer& second) {
    return first.session->get_race() && second.session->get_race() && first.get_race().is_awaiting_input() &&
           second.get_race().is_awaiting_input() &&
           first.get_race().get_state().course == second.get_race().get_state().course;
}

TEST(Matchmaking, EveryNewcomerIsRacingWithinTenSeconds) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        SimulatedWorld world(seed);
        sim::Random random(seed);
        const protocol::QuickRace game{seed % 2 == 0 ? sim::Mode::survival : sim::Mode::sprint};
        for (int index = 0; index < 20; ++index) {
            const NetworkConditions network{.round_trip = random.draw_between(0, 200) * 1ms,
                                            .udp_blocked = random.draw_chance(1, 4)};
            // Some play once and then stay idle on the results screen.
            const client::Bot::Config plan{.skill = 100,
                                           .race_count = random.draw_between(1, 3),
                                           .max_input_ticks = random.draw_between(0, 4'000)};
            const Time joined_at = world.get_time();
            SimulatedPlayer& player = world.add_player(append_name_number("P", index), game, network, plan);
            player.after_frame = [&world, &player, joined_at, seed, has_started = false] mutable {
                has_started = has_started || has_reached_tick(player, 1)();
                if (has_started || world.get_time() - joined_at <= 10s) return;
                ADD_FAILURE() << "seed " << seed << ": " << player.name << " is not racing";
                has_started = true;
            };
            world.run_for(random.draw_between(0, 9'000) * 1ms);
        }
        world.run_for(11s);
    }
}

TEST(Matchmaking, ANewcomerDoesNotWaitForAPlayerWhoIsIdleAfterARace) {
    SimulatedWorld world(1);
    SimulatedPlayer& idle = world.add_player("Idle", quick_survival, {}, {.max_input_ticks = 0});
    ASSERT_TRUE(world.run_until(has_saved_runs(idle)));
    SimulatedPlayer& newcomer = world.add_player("Newcomer", quick_survival);
    ASSERT_TRUE(world.run_until(has_reached_tick(newcomer, 1), 10s));

    // The idle player is now watching that race, and does not have to wait for its end either.
    ASSERT_FALSE(idle.get_race().get_seat());
    idle.session->send_request(protocol::Intent::ready);
    EXPECT_TRUE(world.run_until(has_reached_tick(idle, 1), 10s));
}

TEST(Matchmaking, TwoPairsShareARaceAsSoonAsBothAreFree) {
    SimulatedWorld world(2);
    std::vector<SimulatedPlayer*> players;
    for (int index = 0; index < 4; ++index) {
        players.push_back(
            &world.add_player(append_name_number("P", index), quick_survival, {}, {.max_input_ticks = 0}));
        if (index == 1) world.run_for(5s);
    }
    ASSERT_TRUE(world.run_until(has_saved_runs(*players[3])));
    ASSERT_NE(players[0]->reports.at(0).course, players[3]->reports.at(0).course);

    for (SimulatedPlayer* player : players) player->session->send_request(protocol::Intent::ready);
    EXPECT_TRUE(world.run_until(
        [&] {
            return std::ranges::all_of(
                players, [&](SimulatedPlayer* player) { return are_in_same_race(*players[0], *player); });
        },
        5s));
    EXPECT_EQ(world.control.get_directory().size(), 1);
}

TEST(Matchmaking, APlayerWhoIsOutOfALongRaceJoinsTheNextNewcomer) {
    SimulatedWorld world(3);
    world.add_player("Survivor 1", quick_survival);
    world.add_player("Survivor 2", quick_survival);
    SimulatedPlayer& crashed =
        world.add_player("Crashed", quick_survival, {}, {.race_count = 2, .max_input_ticks = 0});
    ASSERT_TRUE(world.run_until(has_saved_runs(crashed)));
    world.run_for(2s);
    SimulatedPlayer& newcomer = world.add_player("Newcomer", quick_survival);
    EXPECT_TRUE(world.run_until([&] { return are_in_same_race(crashed, newcomer); }, 5s));
}

TEST(Matchmaking, APlayerWhoIsOutOfALongRaceRacesAgainWithinTwentySeconds) {
    SimulatedWorld world(3);
    world.add_player("Survivor 1", quick_survival);
    world.add_player("Survivor 2", quick_survival);
    SimulatedPlayer& crashed =
        world.add_player("Crashed", quick_survival, {}, {.race_count = 2, .max_input_ticks = 0});
    ASSERT_TRUE(world.run_until(has_saved_runs(crashed)));
    EXPECT_TRUE(world.run_until(
        [&] { return has_reached_tick(crashed, 1)() && crashed.get_race().is_awaiting_input(); }, 20s));
}

TEST(Matchmaking, SprintersWhoFinishSecondsApartStayTogether) {
    SimulatedWorld world(4);
    SimulatedPlayer& fast = world.add_player("Fast", quick_sprint, {}, {.skill = 100, .race_count = 2});
    SimulatedPlayer& slow = world.add_player("Slow", quick_sprint, {}, {.skill = 10, .race_count = 2});
    ASSERT_TRUE(world.run_until([&] { return fast.bot.is_done() && slow.bot.is_done(); }, 4min));
    EXPECT_EQ(fast.reports[1].course, slow.reports[1].course);
}

}  // namespace
}  // namespace stampede::test
