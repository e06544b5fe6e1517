#include "tests/network/measurements.hpp"

#include <algorithm>
#include <cmath>

#include "client/core/session/rival_predictor.hpp"
#include "tests/network/simulated_world.hpp"

namespace stampede::test {
namespace {

struct Frame {
    std::size_t seat = 0;
    double present = 0;
    client::InterpolatedPose predicted;
    client::InterpolatedPose repeated;
};

std::vector<SimulatedPlayer*> fill_lobby(SimulatedWorld& world, const std::vector<int>& skills,
                                         Time round_trip, std::uint64_t seed) {
    std::vector<SimulatedPlayer*> players;
    players.reserve(skills.size());
    for (const int skill : skills) {
        players.push_back(&world.add_player("P" + std::to_string(players.size()), protocol::JoinLobby{"all"},
                                            {round_trip, round_trip / 10},
                                            {.skill = skill, .seed = sim::mix_hash(seed, players.size())}));
    }
    return players;
}

server::ControlConfig make_big_lobby_config() {
    return {.standing_lobbies = {{"ALL", protocol::LobbyKind::standing, {.seats = protocol::max_seats}}}};
}

}  // namespace

RivalErrors measure_rivals(Time round_trip, int updates_per_second, std::uint64_t first_seed, int races) {
    RivalErrors errors;
    double frames_seen = 0;
    for (std::uint64_t seed = first_seed; races-- > 0; ++seed) {
        SimulatedWorld world(seed, make_big_lobby_config(), updates_per_second);
        const auto players = fill_lobby(world, {0, 10, 30, 50, 70, 90}, round_trip, seed);
        SimulatedPlayer& observer = *players[0];
        std::vector<client::RivalPredictor> predicted(players.size());
        const client::RivalPredictor repeater(
            [](const sim::Runner& guess, const sim::Runner&, const sim::Course&) { return guess.body.keys; });
        std::vector<client::RivalPredictor> repeating(players.size(), repeater);

        std::vector<Frame> frames;
        observer.after_frame = [&] {
            const auto time = observer.session->get_server_time(observer.to_local_time(world.get_time()));
            if (!observer.session->get_race() || !time) return;
            const client::RaceReplica& race = observer.get_race();
            const double present = to_seconds(*time - race.get_state().start) * sim::ticks_per_second;
            for (std::size_t seat = 0; seat < race.get_state().entrants.size() && present > 0; ++seat) {
                const sim::Runner& confirmed = race.get_state().entrants[seat].runner;
                if (seat == race.get_seat() || !confirmed.is_running()) continue;
                frames.push_back({seat, present,
                                  predicted[seat].update_pose(confirmed, present, race.get_course()),
                                  repeating[seat].update_pose(confirmed, present, race.get_course())});
            }
        };
        world.run_until([&] {
            return std::ranges::all_of(players,
                                       [](const SimulatedPlayer* player) { return player->bot.is_done(); });
        });

        const sim::Course& course = observer.get_race().get_course();
        std::vector<sim::Runner> actual_runners(players.size());
        std::vector<Frame> last(players.size());
        for (const Frame& frame : frames) {
            const sim::KeyLog& keys =
                world.store.find_last_run(observer.get_race().get_state().entrants[frame.seat].name)
                    ->replay.keys;
            sim::Runner& before = actual_runners[frame.seat];
            sim::replay_keys(before, keys, static_cast<sim::Tick>(frame.present), course);
            sim::Runner after = before;
            sim::step_runner(after, keys.at(after.tick + 1), course);
            const client::InterpolatedPose actual =
                client::interpolate_pose(before, after, std::fmod(frame.present, 1), course);
            errors.predicted +=
                std::hypot(frame.predicted.x - actual.x, frame.predicted.height - actual.height);
            errors.repeat_last_input +=
                std::hypot(frame.repeated.x - actual.x, frame.repeated.height - actual.height);
            errors.false_crashes += frame.predicted.runner.crashes > after.crashes ? 1 : 0;

            const Frame previous = std::exchange(last[frame.seat], frame);
            const double moved = frame.predicted.x - previous.predicted.x;
            const double expected =
                static_cast<double>(sim::scale_speed(course.get_speed_curve().get_speed(after.progress),
                                                     sim::ground_stride, after.boost)) /
                sim::pixel * (frame.present - previous.present);
            errors.max_position_jump = std::max({errors.max_position_jump, moved - expected, -moved});
            ++frames_seen;
        }
    }
    errors.predicted /= frames_seen;
    errors.repeat_last_input /= frames_seen;
    return errors;
}

Bandwidth measure_bandwidth(int racers, Time round_trip, int updates_per_second) {
    // Skill 95 changes keys about three times a second.
    SimulatedWorld world(1, make_big_lobby_config(), updates_per_second);
    world.run_for(2h);
    const auto players = fill_lobby(world, std::vector(static_cast<std::size_t>(racers), 95), round_trip, 1);
    world.run_for(15s);
    for (SimulatedPlayer* player : players) player->bytes_sent = player->bytes_received = 0;
    constexpr Time span = 40s;
    world.run_for(span);

    Bandwidth bandwidth;
    for (const SimulatedPlayer* player : players) {
        bandwidth.down += static_cast<double>(player->bytes_received) / racers / to_seconds(span);
        bandwidth.up += static_cast<double>(player->bytes_sent) / racers / to_seconds(span);
    }
    return bandwidth;
}

}  // namespace stampede::test
