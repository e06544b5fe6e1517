// The in-process benchmarks, run by bench.py. Each function's name is its label in the report.
#include <benchmark/benchmark.h>

#include "client/core/render/frame_painter.hpp"
#include "client/core/ui/race_presenter.hpp"
#include "client/desktop/bidi.hpp"
#include "server/game/race.hpp"
#include "tests/network/measurements.hpp"
#include "tests/support/runs.hpp"

namespace stampede::test {
namespace {

const sim::CourseSpec sprint{sim::Mode::sprint, sim::Difficulty::standard, 31'337};

void runner_ticks(benchmark::State& state) {
    // Many distinct runs, so that the branch predictor cannot memorise them.
    std::vector<std::pair<sim::Course, replay::Replay>> runs;
    for (std::uint64_t seed = 500; seed < 525; ++seed) {
        for_each_course_spec(seed, [&](const sim::CourseSpec& spec) {
            runs.emplace_back(sim::Course(spec), record_autopilot_run(spec, 70, 4000));
        });
    }
    std::int64_t ticks = 0;
    for ([[maybe_unused]] auto iteration : state) {
        for (const auto& [course, run] : runs) {
            sim::Runner runner;
            sim::replay_keys(runner, run.keys, run.keys.get_length(), course);
            ticks += runner.tick;
        }
    }
    state.SetItemsProcessed(ticks);
}
BENCHMARK(runner_ticks)->Unit(benchmark::kMillisecond);

void roll_back_64_runners_90_ticks(benchmark::State& state) {
    const sim::Course course(sprint);
    std::vector<std::pair<sim::Runner, sim::KeyLog>> saved;
    for (int skill = 36; skill < 100; ++skill) {
        auto& [runner, keys] = saved.emplace_back(sim::Runner{}, record_autopilot_run(sprint, skill).keys);
        sim::replay_keys(runner, keys, 2000, course);
    }
    for ([[maybe_unused]] auto iteration : state) {
        for (const auto& [confirmed, keys] : saved) {
            sim::Runner runner = confirmed;
            sim::replay_keys(runner, keys, runner.tick + 90, course);
            benchmark::DoNotOptimize(runner);
        }
    }
}
BENCHMARK(roll_back_64_runners_90_ticks)->Unit(benchmark::kMicrosecond);

void seek_to_the_end_of_a_replay(benchmark::State& state) {
    const replay::Replay run = record_autopilot_run({sim::Mode::survival, sim::Difficulty::brutal, 1}, 100,
                                                    static_cast<int>(state.range()) * 3600);
    const sim::Course course(run.course);
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(replay::verify_replay(run, course));
}
BENCHMARK(seek_to_the_end_of_a_replay)->ArgName("minutes")->Arg(3)->Arg(30)->Unit(benchmark::kMicrosecond);

server::Race make_full_race(const sim::CourseSpec& spec) {
    std::vector<server::Race::Starter> starters(protocol::max_seats);
    for (std::size_t seat = 0; seat < starters.size(); ++seat) {
        starters[seat].entrant = {"Racer " + std::to_string(seat), protocol::EntrantKind::person,
                                  static_cast<protocol::MemberId>(seat + 1)};
        if (seat > 0)
            starters[seat].script =
                sim::Autopilot(sim::PlayStyle::from_skill(
                                   spec.mode == sim::Mode::sprint ? 30 + static_cast<int>(seat) : 100),
                               seat);
    }
    static const server::DeadlineClock deadline_clock;
    return {{.number = 1, .course = spec}, std::move(starters), deadline_clock};
}

/// Advances `race` by one tick, with `pilot` supplying the keys of seat 0.
void run_tick(server::Race& race, sim::Autopilot& pilot, const sim::Course& course) {
    const sim::Runner& local_runner = race.get_entrants()[0].runner;
    const Time now = to_duration(local_runner.tick + 1);
    sim::KeyLog keys;
    keys.append(pilot.choose_keys(local_runner, course));
    race.handle_keys(0, local_runner.tick, keys, now);
    race.advance_to(now);
}

void join_a_race_of_64_late(benchmark::State& state) {
    const sim::CourseSpec spec{sim::Mode::survival, sim::Difficulty::brutal, 1};
    const sim::Course course(spec);
    server::Race race = make_full_race(spec);
    sim::Autopilot pilot({}, 0);
    while (race.get_entrants()[0].runner.tick < state.range() * 3600) run_tick(race, pilot, course);
    for ([[maybe_unused]] auto iteration : state) {
        const Bytes snapshot = protocol::encode_message(race.make_state(200ms));
        benchmark::DoNotOptimize(client::RaceReplica(
            std::get<protocol::RaceState>(protocol::decode_server_message(snapshot)->message), 99));
        state.counters["bytes"] = static_cast<double>(snapshot.size());
    }
}
BENCHMARK(join_a_race_of_64_late)->ArgName("minutes")->Arg(3)->Arg(29)->Unit(benchmark::kMicrosecond);

/// Applies an update, predicts 63 rivals 200 ms ahead, and builds the draw list. Excludes the graphics
/// driver.
void frame_with_64_racers(benchmark::State& state) {
    const sim::Course course(sprint);
    server::Race race = make_full_race(sprint);
    const auto replica = std::make_shared<client::RaceReplica>(race.make_state(200ms), 1);
    client::RacePresenter presenter(replica);
    sim::Autopilot pilot({}, 0);
    std::vector<client::SoundCue> cues;
    std::vector<Time> frame_times;
    for ([[maybe_unused]] auto iteration : state) {
        run_tick(race, pilot, course);
        const Time confirmed = to_duration(race.get_entrants()[0].runner.tick);
        protocol::ServerPacket update = race.make_update(confirmed, true);
        race.fill_log(update, replica->get_state().log_position);

        const Time start = get_steady_time();
        replica->apply_update(update);
        presenter.update(confirmed + 200ms, confirmed, {}, cues);
        client::View view;
        presenter.fill_view(view, false);
        benchmark::DoNotOptimize(client::paint_frame(view, 1920, 1080, desktop::to_visual_order));
        state.SetIterationTime(to_seconds(frame_times.emplace_back(get_steady_time() - start)));
    }
    std::ranges::sort(frame_times);
    state.counters["p99_us"] = static_cast<double>(frame_times[frame_times.size() * 99 / 100].count());
}
BENCHMARK(frame_with_64_racers)->Iterations(3500)->UseManualTime()->Unit(benchmark::kMicrosecond);

void rivals_drawn_error(benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state) {
        const RivalErrors errors =
            measure_rivals(state.range(0) * 1ms, static_cast<int>(state.range(1)), 9'000, 20);
        state.counters["ours_px"] = errors.predicted;
        state.counters["repeat_px"] = errors.repeat_last_input;
        state.counters["ratio"] = errors.predicted / errors.repeat_last_input;
    }
}
BENCHMARK(rivals_drawn_error)
    ->ArgNames({"rtt_ms", "rate"})
    ->Args({200, 30})
    ->Args({100, 20})
    ->Args({100, 10})
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

void udp_payload(benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state) {
        const Bandwidth bandwidth =
            measure_bandwidth(static_cast<int>(state.range(0)), state.range(1) * 1ms, 20);
        state.counters["down_Bps"] = bandwidth.down;
        state.counters["up_Bps"] = bandwidth.up;
    }
}
BENCHMARK(udp_payload)
    ->ArgNames({"racers", "rtt_ms"})
    ->ArgsProduct({{8, 64}, {0, 100, 300}})
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace stampede::test
