#include <gmock/gmock.h>

#include "common/io/replay_file.hpp"
#include "tests/support/runs.hpp"

namespace stampede::replay {
namespace {

using testing::HasSubstr;

const Replay sprint = test::record_autopilot_run({sim::Mode::sprint, sim::Difficulty::brutal, 4}, 90);

std::string get_decode_error(BytesView file) {
    const auto run = decode_verified_replay(file);
    return run ? "accepted" : run.error();
}

TEST(Replay, RoundTripsAndVerifiesForEveryModeAndDifficulty) {
    test::for_each_course_spec(11, [](const sim::CourseSpec& spec) {
        for (const sim::Tick max_ticks : {1, 500, 5000}) {
            const Replay run = test::record_autopilot_run(spec, 60, max_ticks);
            EXPECT_EQ(decode_verified_replay(encode_replay(run)), run) << test::format_course_spec(spec);
        }
    });
}

TEST(Replay, AMinuteOfPlayIsUnderTwoKilobytes) {
    EXPECT_LT(encode_replay(sprint).size(), 500);
    const sim::Course course(sprint.course);
    const auto toggle_jump_every_3_ticks = [](const sim::Runner& runner) {
        return sim::Keys{runner.tick / 3 % 2 == 0};
    };
    EXPECT_LT(encode_replay(test::record_run(sprint.course, course, toggle_jump_every_3_ticks, 3600)).size(),
              2048);
}

TEST(Replay, AKeyChangeOnEveryTickFitsMaxFileSize) {
    Replay run;
    for (sim::Tick tick = 0; tick < sim::max_run_ticks; ++tick) run.keys.append({tick % 2 == 0});
    EXPECT_TRUE(decode_replay(encode_replay(run)));
}

TEST(Replay, ReportsTruncationAtEveryLength) {
    const Bytes file = encode_replay(sprint);
    for (std::size_t length = 0; length < file.size(); ++length)
        EXPECT_THAT(get_decode_error(file.substr(0, length)), HasSubstr("cut off"));
}

TEST(Replay, RejectsEveryBitFlip) {
    const Bytes file = encode_replay(sprint);
    for (std::size_t bit = 0; bit < file.size() * 8; ++bit) {
        Bytes edited = file;
        edited[bit / 8] = static_cast<char>(edited[bit / 8] ^ 1 << bit % 8);
        EXPECT_THAT(get_decode_error(edited), HasSubstr(bit / 8 < 16 ? "replay" : "edited")) << bit;
    }
}

TEST(Replay, RejectsAForgedOutcomeWithAValidChecksum) {
    Replay forged = sprint;
    --forged.outcome.time_ms;
    EXPECT_THAT(get_decode_error(encode_replay(forged)), HasSubstr("edited: it records"));
}

TEST(Replay, RejectsKeysAfterTheEndOfTheRun) {
    Replay forged = sprint;
    forged.keys.append({});
    EXPECT_THAT(get_decode_error(encode_replay(forged)), HasSubstr("edited"));
}

TEST(Replay, NewerOversizedAndForeignFilesHaveDistinctErrors) {
    Bytes newer_format = encode_replay(sprint);
    newer_format[11] = 2;
    EXPECT_THAT(get_decode_error(newer_format), HasSubstr("newer release (format 2"));
    Replay newer_rules = sprint;
    ++newer_rules.course.rules_version;
    EXPECT_THAT(get_decode_error(encode_replay(newer_rules)), HasSubstr("newer release (rules"));
    EXPECT_THAT(get_decode_error(encode_replay(sprint) + Bytes(max_file_size, '\0')), HasSubstr("too large"));
    EXPECT_THAT(get_decode_error("<html>Not found</html>"), HasSubstr("not a Stampede replay"));
}

TEST(Replay, AFormatVersion1FileVerifies) {
    const auto run = load_replay(STAMPEDE_TEST_DATA "/format-1.stampede");
    ASSERT_TRUE(run) << run.error();
    EXPECT_EQ(run->course.rules_version, 1);
    EXPECT_EQ(run->outcome.score, 49);
}

}  // namespace
}  // namespace stampede::replay
