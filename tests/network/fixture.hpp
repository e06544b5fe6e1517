#pragma once

#include <gmock/gmock.h>

#include "tests/network/simulated_world.hpp"

namespace stampede::test {

inline const protocol::QuickRace quick_sprint;
inline const protocol::QuickRace quick_survival{sim::Mode::survival};

/// The player's own runner has reached this tick.
inline std::function<bool()> has_reached_tick(const SimulatedPlayer& player, sim::Tick tick) {
    return [&player, tick] {
        return player.session->get_race() && player.get_race().get_seat() &&
               player.get_race().get_local_runner().tick >= tick;
    };
}

inline std::function<bool()> has_saved_runs(const SimulatedPlayer& player, std::size_t runs = 1) {
    return [&player, runs] { return player.reports.size() >= runs; };
}

inline std::function<bool()> is_in_lobby(const SimulatedPlayer& player) {
    return [&player] { return player.session->get_local_member() != nullptr; };
}

/// Runs the race out, and expects the server to have taken every key as it was played.
inline void expect_clean_finish(SimulatedWorld& world, const SimulatedPlayer& player) {
    ASSERT_TRUE(world.run_until(has_saved_runs(player)));
    EXPECT_FALSE(player.reports[0].overruled);
    EXPECT_EQ(player.get_race().get_desync_count(), 0);
    EXPECT_EQ(world.store.find_last_run(player.name)->replay.keys, player.played);
    EXPECT_EQ(player.reports[0].outcome.crashes, 0);
}

}  // namespace stampede::test
