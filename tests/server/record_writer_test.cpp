#include "server/storage/record_writer.hpp"

#include <future>
#include <semaphore>
#include <thread>

#include "server/storage/identity.hpp"
#include "tests/server/store_fixture.hpp"

namespace stampede::server {
namespace {

TEST_F(Store, ARunIsSpooledWhileTheDatabaseIsLockedAndStoredAfterARestart) {
    const RecordWriter::Config config{{location, temporary_directory.get_path()}, secret, {"id", "here:1"}};
    database->run_write_transaction([&] {
        RecordWriter blocked_writer(config, store_records, {[](const std::vector<Receipt>&) {
                                        ADD_FAILURE() << "nothing can have been stored";
                                    }});
        blocked_writer.enqueue_record({wednesday, make_scored_run("Ada", 9)});
        EXPECT_EQ(blocked_writer.flush_and_stop(), 0);
        EXPECT_EQ(blocked_writer.get_spooled_batch_count(), 1);
    });
    std::promise<std::string> stored;
    RecordWriter writer(config, store_records, {[&](const std::vector<Receipt>& receipts) {
                            stored.set_value(receipts.at(0).saved.run_id);
                        }});
    EXPECT_EQ(stored.get_future().get(), "run1");
    EXPECT_EQ(format_board(), "1 Ada 9");
}

TEST(Sqlite, TheLogStaysBoundedUnderLoadWithABusyReader) {
    const test::TemporaryDirectory temporary_directory;
    const StorageLocation location{temporary_directory / "stampede.db", temporary_directory.get_path()};
    open_identity(location, CreatePolicy::always);
    const std::jthread reader([&](const std::stop_token& stop) {
        const auto database = sql::open_database(location.database);
        while (!stop.stop_requested())
            database->run_read_transaction([&] { load_runs_after(*database, 0, 20); });
    });
    std::binary_semaphore committed(0);
    RecordWriter writer({location}, store_records,
                        {[&](const std::vector<Receipt>&) { committed.release(); }});
    const replay::Replay run = test::record_autopilot_run({}, 50);
    std::uintmax_t max_log_size = 0;
    for (int count = 0; count < 80; ++count) {
        const std::string id = std::to_string(count);
        writer.enqueue_record(
            {{}, RunRecord{.id = id, .race_id = id, .key = id, .name = "P" + id, .replay = run}});
        committed.acquire();
        max_log_size =
            std::max(max_log_size, std::filesystem::file_size(temporary_directory / "stampede.db-wal"));
    }
    EXPECT_LT(max_log_size, 1'500'000);
}

}  // namespace

}  // namespace stampede::server
