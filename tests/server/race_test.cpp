// What a modified client can and cannot get from the server.
#include "server/game/race.hpp"

#include <gtest/gtest.h>

#include "tests/support/runs.hpp"

namespace stampede::server {
namespace {

const sim::CourseSpec sprint{sim::Mode::sprint, sim::Difficulty::standard, 21};

sim::KeyLog make_key_log(sim::Keys keys, sim::Tick ticks) {
    sim::KeyLog log;
    log.append(keys, ticks);
    return log;
}

const DeadlineClock unstalled_clock;

Race make_race(std::size_t players, const sim::CourseSpec& course = sprint) {
    return {{.number = 1, .course = course}, std::vector<Race::Starter>(players), unstalled_clock};
}

/// Sends each seat's keys one tick at a time. A seat's tick T is sent at the server's tick `sent_at(seat,
/// T)`.
template <typename SentAt>
void run_to_end(Race& race, const std::vector<sim::KeyLog>& logs, SentAt sent_at) {
    std::vector<sim::Tick> sent(logs.size());
    for (sim::Tick tick = 0; !race.is_over(); ++tick) {
        for (std::size_t seat = 0; seat < logs.size(); ++seat) {
            for (; sent_at(seat, sent[seat] + 1) <= tick; ++sent[seat])
                race.handle_keys(seat, sent[seat], make_key_log(logs[seat].at(sent[seat] + 1), 1),
                                 to_duration(tick));
        }
        race.advance_to(to_duration(tick));
    }
}

const replay::Replay perfect = test::record_autopilot_run(sprint, sim::max_skill);

TEST(Race, KeysAreTakenUpToTheLastTickOfTheWindowAndNoLater) {
    Race race = make_race(2);
    run_to_end(race, {perfect.keys, perfect.keys},
               [](std::size_t seat, sim::Tick tick) { return tick + (seat == 0 ? 89 : 90); });
    EXPECT_EQ(race.make_record(0, "").replay, perfect);
    EXPECT_TRUE(race.make_record(1, "").replay.keys.get_changes().empty());
}

TEST(Race, AClientAtNineTenthsSpeedIsOverruled) {
    Race race = make_race(1);
    run_to_end(race, {perfect.keys}, [](std::size_t, sim::Tick tick) { return tick * 10 / 9; });
    const replay::Replay stored = race.make_record(0, "").replay;
    EXPECT_LT(stored.keys.get_changes().back().tick, 15 * sim::ticks_per_second);
    EXPECT_GT(stored.outcome.time_ms, 80'000);
    EXPECT_EQ(race.take_late_inputs(), 1);
}

TEST(Race, AStallOfTheServerLeavesNoCreditForSlowMotion) {
    DeadlineClock clock;
    Race race({.number = 1, .course = sprint}, std::vector<Race::Starter>(1), clock);
    race.handle_keys(0, 0, make_key_log({}, 600), 10s);
    clock.record_activity(14s, 10s);
    race.advance_to(15s);
    EXPECT_EQ(race.get_entrants()[0].runner.tick, 600);
    race.advance_to(17s);
    EXPECT_EQ(race.get_entrants()[0].runner.tick, to_ticks(17s) - protocol::input_window_ticks);
}

TEST(Race, AServerThatIsAlwaysLateStillEnforcesTheWindow) {
    DeadlineClock clock;
    for (Time now = 1s; now < 60s; now += 300ms) {
        clock.record_activity(now, now - 290ms);
        ASSERT_GE(clock.get_time(now), now - (now == 1s ? 300ms : 600ms));
    }
}

TEST(Race, StampsMoreThan200MsAheadAreRefused) {
    Race race = make_race(1);
    race.handle_keys(0, 0, make_key_log({.duck = true}, 240), 1s);
    EXPECT_EQ(race.get_entrants()[0].runner.tick, 72);
    race.handle_keys(0, 73, make_key_log({.jump = true}, 5), 2s);
    EXPECT_EQ(race.get_entrants()[0].runner.tick, 72) << "keys that leave a gap";
}

TEST(Race, HistoryCannotBeRewrittenAndOneSeatsKeysMoveNoOther) {
    Race race = make_race(2);
    race.handle_keys(0, 0, make_key_log({}, 50), 1s);
    race.handle_keys(0, 0, make_key_log({.jump = true}, 60), 1s);
    EXPECT_EQ(race.make_record(0, "").replay.keys.get_changes().front().tick, 51);
    EXPECT_EQ(race.get_entrants()[1].runner, sim::Runner{});
}

TEST(Race, TheFasterRunWinsThoughItsKeysArriveLaterAndATieIsShared) {
    const replay::Replay good = test::record_autopilot_run(sprint, 95);
    ASSERT_LT(good.outcome.time_ms - perfect.outcome.time_ms, 200);
    Race race = make_race(4);
    run_to_end(race, {good.keys, perfect.keys, perfect.keys, test::record_autopilot_run(sprint, 10).keys},
               [](std::size_t seat, sim::Tick tick) { return tick + (seat == 1 ? 80 : 0); });
    std::vector<int> places;
    for (const protocol::Entrant& entrant : race.get_entrants()) places.push_back(entrant.place);
    EXPECT_EQ(places, (std::vector{3, 1, 1, 4}));
}

TEST(Race, ASprintEndsThirtySecondsAfterItsFirstFinisherAndPlacesTheRestByDistance) {
    Race race = make_race(3);
    run_to_end(race, {perfect.keys, {}, test::record_autopilot_run(sprint, sim::max_skill, 700).keys},
               [](std::size_t, sim::Tick tick) { return tick; });
    for (const Race::Seat seat : {1U, 2U}) {
        const sim::Outcome outcome = race.make_record(seat, "").replay.outcome;
        EXPECT_EQ(outcome.ticks, perfect.outcome.ticks + 1800);
        EXPECT_EQ(outcome.status, sim::Status::stopped);
    }
    EXPECT_EQ(race.get_entrants()[2].place, 2);
    EXPECT_EQ(race.get_entrants()[1].place, 3);
}

TEST(Race, StoppingItWithPlayersRunningMarksItInterrupted) {
    Race race({.number = 1, .course = sprint}, {{.entrant = {.member = 1}}}, unstalled_clock);
    race.stop_race();
    EXPECT_TRUE(race.was_interrupted());
}

TEST(Race, ALeaverIsPlacedWhereTheRunEnded) {
    Race race = make_race(3, {sim::Mode::survival});
    race.handle_keys(0, 0, make_key_log({}, 100), 2s);
    race.retire_runner(0);
    race.handle_keys(1, 0, make_key_log({}, 60), 2s);
    race.retire_runner(1);
    race.advance_to(2s);
    EXPECT_FALSE(race.is_decided());
    race.handle_keys(2, 0, make_key_log({}, 101), 2s);
    race.advance_to(2s);
    EXPECT_TRUE(race.is_decided());
    EXPECT_EQ(race.get_entrants()[0].place, 2);
    EXPECT_EQ(race.get_entrants()[1].place, 3);
}

}  // namespace
}  // namespace stampede::server
