#include "server/storage/spool.hpp"

#include <array>
#include <tuple>

#include "server/leaderboard/verification.hpp"
#include "server/storage/disk_reserve.hpp"
#include "tests/server/store_fixture.hpp"

namespace stampede::server {
namespace {

using testing::HasSubstr;

TEST(Spool, PreservesEveryRecordTypeInOrderAcrossARestart) {
    const test::TemporaryDirectory temporary_directory;
    const RunRecord run{"id",
                        "race",
                        Seeding::daily,
                        protocol::EntrantKind::bot,
                        "key",
                        "Name",
                        3,
                        test::record_autopilot_run({}, 50)};
    for (int batch_index = 0; batch_index < 12; ++batch_index) {
        const std::vector<DatedRecord> batch{{Timestamp(batch_index * 1s), run},
                                             {{}, NameClaim{"k", "n"}},
                                             {{}, RaceEnd{"r", true}},
                                             {{}, SeriesWin{"r", "k", 2, 9}},
                                             {{}, LevelChange{"k", 70}}};
        ASSERT_TRUE(Spool(temporary_directory.get_path()).push_batch(batch));
    }
    temporary_directory.create_file("3.batch", "\xff rubbish");
    Spool spool(temporary_directory.get_path());
    for (int batch_index = 0; batch_index < 12; ++batch_index) {
        const auto [batch, complete] = spool.read_batch(0).value();
        ASSERT_EQ(complete, batch_index != 2);
        if (!complete) {
            EXPECT_EQ(spool.quarantine_oldest().extension(), ".damaged");
            continue;
        }
        ASSERT_EQ(batch.at(0).timestamp, Timestamp(batch_index * 1s));
        const auto& decoded = std::get<RunRecord>(batch.at(0).record);
        EXPECT_EQ(
            std::tie(decoded.id, decoded.race_id, decoded.seeding, decoded.kind, decoded.key, decoded.name,
                     decoded.place, decoded.replay),
            std::tie(run.id, run.race_id, run.seeding, run.kind, run.key, run.name, run.place, run.replay));
        EXPECT_EQ(std::get<NameClaim>(batch.at(1).record).name, "n");
        EXPECT_TRUE(std::get<RaceEnd>(batch.at(2).record).quick);
        EXPECT_EQ(std::get<SeriesWin>(batch.at(3).record).points, 9);
        EXPECT_EQ(std::get<LevelChange>(batch.at(4).record).level, 70);
        spool.pop_batch();
    }
    EXPECT_TRUE(Spool(temporary_directory.get_path()).empty());
}

TEST_F(Store, ADamagedSpoolFileLosesOnlyItsUnreadableRecords) {
    const std::vector<DatedRecord> records{{{}, make_run("Ada", test::record_autopilot_run({}, 50))},
                                           {{}, make_run("Bo", test::record_autopilot_run({}, 60))}};
    const Bytes encoded = encode_batch(records);
    temporary_directory.create_file("spool/1.batch", encoded.substr(0, encoded.size() - 9));
    const PendingRecords pending = read_pending_records(temporary_directory / "spool");
    EXPECT_THAT(pending.errors, testing::ElementsAre(HasSubstr("1.batch")));
    ASSERT_EQ(pending.records.size(), 1);
    EXPECT_EQ(verify_runs(*database, pending.records).run_count, 1);
    store_records(*database, records, secret);
    EXPECT_EQ(verify_runs(*database, pending.records).run_count, 2)
        << "a run that is both pending and stored counts once";
}

TEST(DiskReserve, RecoversCompleteFramesWithoutGrowing) {
    const test::TemporaryDirectory temporary_directory;
    DiskReserve reserve(temporary_directory.get_path());
    ASSERT_FALSE(reserve.reserve_space(0));
    const std::size_t size = temporary_directory.read_contents("reserve").size();
    for (const char* name : {"first", "second", "torn"})
        ASSERT_FALSE(reserve.append_records(std::array{DatedRecord{{}, NameClaim{"key", name}}}));
    Bytes content = temporary_directory.read_contents("reserve");
    EXPECT_EQ(content.size(), size);
    content[content.find("torn")] = 'x';
    temporary_directory.create_file("reserve", content);

    DiskReserve reopened(temporary_directory.get_path());
    ASSERT_EQ(reopened.get_recovered_records().size(), 2);
    EXPECT_EQ(std::get<NameClaim>(reopened.get_recovered_records()[1].record).name, "second");
    ASSERT_FALSE(reopened.clear());
    EXPECT_THAT(DiskReserve(temporary_directory.get_path()).get_recovered_records(), testing::IsEmpty());
}

}  // namespace

}  // namespace stampede::server
