#include "tests/network/scenario.hpp"

#include <format>

#include "tests/network/simulated_world.hpp"

namespace stampede::test {
namespace {

NetworkConditions draw_conditions(sim::Random& random) {
    // Half of the draws are the limit itself.
    const auto draw_up_to = [&random](int limit) {
        return std::min(random.draw_between(0, 2 * limit), limit);
    };
    NetworkConditions conditions{.duplicate_percent = draw_up_to(10),
                                 .drift_ppm = random.draw_between(-1, 1) * 5'000};
    if (random.draw_chance(2, 3)) {
        conditions.round_trip = draw_up_to(300) * 1ms;
        conditions.jitter = draw_up_to(50) * 1ms;
        conditions.loss_percent = draw_up_to(20);
        return conditions;
    }
    const int directions = random.draw_between(1, 3);
    conditions.round_trip = 150ms;
    conditions.outage_up = directions == 2 ? 0s : 1s;
    conditions.outage_down = directions == 1 ? 0s : 1s;
    conditions.outage_period = random.draw_between(3'000, 9'000) * 1ms;
    return conditions;
}

Result<> check_run(const SimulatedPlayer& player, const server::RunRecord& stored) {
    const client::Bot::Report& report = player.reports.front();
    if (report.overruled) return make_error("was overruled");
    if (player.get_race().get_desync_count() > 0) return make_error("desynced");
    const sim::Course course(report.course);
    sim::Runner offline;
    sim::replay_keys(offline, player.played, stored.replay.outcome.ticks, course);
    if (offline.is_running()) offline.status = sim::Status::stopped;
    if (sim::make_outcome(offline, course) != stored.replay.outcome)
        return make_error("got a result that its keys do not give offline");
    if (report.outcome != stored.replay.outcome || report.place != stored.place)
        return make_error("disagrees with the server");
    return replay::verify_replay(stored.replay, course);
}

}  // namespace

Result<> race_on_bad_networks(std::uint64_t seed) {
    sim::Random random(seed);
    const bool sprint = random.draw_chance(1, 8);
    const protocol::LobbySettings settings{
        .mode = sprint ? sim::Mode::sprint : sim::Mode::survival,
        .difficulty = static_cast<sim::Difficulty>(random.draw_between(0, 3)),
        .bots = random.draw_between(0, 2),
        .hold = true};
    SimulatedWorld world(seed, {.standing_lobbies = {{"RACE", protocol::LobbyKind::standing, settings}}},
                         10 * random.draw_between(1, 3));

    std::vector<SimulatedPlayer*> players;
    for (const char* name : {"One", "Two"}) {
        const sim::Tick release_tick =
            sprint ? sim::max_run_ticks : random.draw_between(8, 25) * sim::ticks_per_second;
        players.push_back(
            &world.add_player(name, protocol::JoinLobby{"race"}, draw_conditions(random),
                              {random.draw_between(60, 100), 1, release_tick, random.draw_u64()}));
        players.back()->auto_ready = false;
    }
    // The login is not what is being tested, and the real client would dial again if it took too long.
    while (!world.run_until(
        [&] {
            return players[0]->session->get_local_member() != nullptr &&
                   players[1]->session->get_local_member() != nullptr;
        },
        30s)) {
        if (world.get_time() > 10min) return make_error(std::format("seed {}: nobody got in", seed));
        for (SimulatedPlayer* player : players) {
            if (player->session->get_local_member() != nullptr) continue;
            world.cut_connection(*player);
            world.connect_player(*player);
        }
    }
    for (SimulatedPlayer* player : players) player->auto_ready = true;
    if (!world.run_until([&] { return players[0]->bot.is_done() && players[1]->bot.is_done(); }, 2h)) {
        return make_error(std::format("seed {}: the race did not end", seed));
    }
    for (const SimulatedPlayer* player : players) {
        if (const auto verdict = check_run(*player, *world.store.find_last_run(player->name)); !verdict) {
            const NetworkConditions& network = player->conditions;
            return make_error(std::format(
                "seed {}: {} {}, at {} ms with {}% loss and outages of {} ms up and {} down", seed,
                player->name, verdict.error(), to_milliseconds(network.round_trip), network.loss_percent,
                to_milliseconds(network.outage_up), to_milliseconds(network.outage_down)));
        }
    }
    return {};
}

}  // namespace stampede::test
