#include <gtest/gtest.h>

#include "tests/network/measurements.hpp"

namespace stampede::test {
namespace {

TEST(Rivals, At200MsAreDrawnMuchCloserThanByRepeatingTheirLastInput) {
    const RivalErrors errors = measure_rivals(200ms, 30, 1, 6);
    EXPECT_LE(errors.predicted, 0.6 * errors.repeat_last_input)
        << errors.predicted << " against " << errors.repeat_last_input;
    EXPECT_EQ(errors.false_crashes, 0);
    EXPECT_LT(errors.max_position_jump, 44) << "a rival should never move by its own width in a frame";
}

TEST(Rivals, OnAFullServerAreDrawnAsWellAsRepeatingDoesOnAQuietOne) {
    EXPECT_LE(measure_rivals(100ms, 10, 1, 6).predicted, measure_rivals(100ms, 20, 1, 6).repeat_last_input);
}

TEST(Bandwidth, StaysWithinItsBudget) {
    const Bandwidth eight = measure_bandwidth(8, 0ms, 20);
    EXPECT_LE(eight.down, 1200);
    EXPECT_LE(eight.up, 600);
    EXPECT_LE(measure_bandwidth(64, 0ms, 20).down, 4000);
}

}  // namespace
}  // namespace stampede::test
