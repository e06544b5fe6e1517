#include "common/sim/run_result.hpp"

#include <gtest/gtest.h>

#include "common/util/format.hpp"

namespace stampede::sim {
namespace {

TEST(RunResult, TheModeSelectsTheTimeOrTheScoreOfAnOutcome) {
    const Outcome outcome{.status = Status::finished, .score = 700, .time_ms = 61'005};
    EXPECT_EQ(RunResult(Mode::sprint, outcome), RunResult(RunResult::Kind::time, 61'005));
    EXPECT_EQ(RunResult(Mode::survival, outcome), RunResult(RunResult::Kind::score, 700));
}

TEST(RunResult, ALowerTimeAndAHigherScoreAreGreater) {
    EXPECT_GT(RunResult(Mode::sprint, 60'000), RunResult(Mode::sprint, 60'001));
    EXPECT_GT(RunResult(Mode::survival, 1), RunResult(Mode::survival, 0));
    EXPECT_EQ(RunResult(Mode::sprint, 5) <=> RunResult(Mode::sprint, 5), std::strong_ordering::equal);
}

TEST(RunResult, OnlyAnUnfinishedTimedRunIsUnrankableAndItIsTheLeast) {
    const RunResult unfinished(Mode::sprint, 0);
    EXPECT_FALSE(unfinished.is_rankable());
    EXPECT_TRUE(RunResult(Mode::sprint, 1).is_rankable());
    EXPECT_TRUE(RunResult(Mode::survival, 0).is_rankable());
    EXPECT_LT(unfinished, RunResult(Mode::sprint, 30 * 60'000));
}

TEST(RunResult, SortKeysHaveTheStoredValuesAndRoundTrip) {
    EXPECT_EQ(RunResult(Mode::sprint, 61'005).get_sort_key(), 61'005);
    EXPECT_EQ(RunResult(Mode::survival, 700).get_sort_key(), 999'300);
    for (const Mode mode : modes) {
        const RunResult result(mode, 700);
        EXPECT_EQ(RunResult::from_sort_key(RunResult::get_kind_for(mode), result.get_sort_key()), result);
    }
}

TEST(RunResult, IsFormattedByItsKind) {
    EXPECT_EQ(format_result({Mode::sprint, 61'005}), "1:01.005");
    EXPECT_EQ(format_result({Mode::sprint, 0}), "did not finish");
    EXPECT_EQ(format_result({Mode::survival, 0}), "0");
}

}  // namespace
}  // namespace stampede::sim
