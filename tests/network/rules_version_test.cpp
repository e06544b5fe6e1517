// Races on a server whose current Sprint is the test-only version 3.
#include "tests/network/fixture.hpp"
#include "tests/support/runs.hpp"

namespace stampede::test {
namespace {

TEST(NextSprint, ANewRaceUsesTheCurrentVersionOnTheServerAndTheClient) {
    SimulatedWorld world(1);
    const SimulatedPlayer& player = world.add_player("Ada", quick_sprint);
    expect_clean_finish(world, player);
    const replay::Replay& stored = world.store.find_last_run("Ada")->replay;
    EXPECT_EQ(stored.course.rules_version, 3);
    EXPECT_EQ(player.get_race().get_course().get_rule_set().version, 3);
    EXPECT_LT(stored.outcome.time_ms, 30'000);
}

TEST(NextSprint, AGhostOfTheEarlierVersionIsRacedUnderThatVersion) {
    SimulatedWorld world(1);
    const replay::Replay original =
        record_autopilot_run({sim::Mode::sprint, sim::Difficulty::standard, 3, 1}, sim::max_skill, 50'000);
    ASSERT_GT(original.outcome.time_ms, 30'000);
    world.store.runs.push_back({.id = "original", .replay = original});
    expect_clean_finish(world, world.add_player("Ada", protocol::SoloRace{.ghost = "original"}));
    ASSERT_TRUE(world.run_until([&] { return world.store.find_last_run("Ghost") != nullptr; }));
    EXPECT_EQ(world.store.find_last_run("Ghost")->replay, original);
    EXPECT_EQ(world.store.find_last_run("Ada")->replay.course, original.course);
}

}  // namespace
}  // namespace stampede::test
