#include "server/storage/backup.hpp"

#include <filesystem>
#include <format>
#include <iterator>
#include <stdexcept>

#include "server/storage/identity.hpp"
#include "server/storage/settings_table.hpp"
#include "tests/server/store_fixture.hpp"

namespace stampede::server {
namespace {

using testing::HasSubstr;

TEST_F(Store, ARestoredBackupHasTheSameIdentityAndBoards) {
    const ServerIdentity identity =
        open_identity({location, temporary_directory.get_path()}, CreatePolicy::always);
    std::vector<Record> records;
    records.reserve(450);
    for (int index = 0; index < 450; ++index)
        records.emplace_back(make_scored_run(std::format("P{}", index), index));
    store_batch(records);
    store_race({"Ada", "Bo"});
    const std::string boards = format_board() + format_board({Board::SkillRating{}});
    back_up_database(*database, temporary_directory / "backup.db");
    EXPECT_THAT(
        get_exception_message([&] { back_up_database(*database, temporary_directory / "backup.db"); }),
        HasSubstr("exists already"));

    const auto backup = sql::open_database(temporary_directory / "backup.db");
    EXPECT_THAT(get_exception_message([&] { copy_database(*backup, *database); }),
                HasSubstr("has runs already"));
    location = create_database();
    EXPECT_NE(open_identity({location, temporary_directory.get_path()}, CreatePolicy::always).pem,
              identity.pem);
    database = sql::open_database(location);
    copy_database(*backup, *database);
    EXPECT_EQ(open_identity({location, temporary_directory.get_path()}, CreatePolicy::always).pem,
              identity.pem);
    EXPECT_EQ(format_board() + format_board({Board::SkillRating{}}), boards);
    EXPECT_EQ(load_runs_after(*database, 0, 1000).size(), 452);
    EXPECT_EQ(store_batch({make_scored_run("After", 9999)}).rank, 1);
}

TEST_F(Store, AFailedBackupLeavesNoFile) {
    const auto throw_error = [](sql::Database&) { throw std::runtime_error("incomplete"); };
    EXPECT_EQ(get_exception_message(
                  [&] { back_up_database(*database, temporary_directory / "out/backup.db", throw_error); }),
              "incomplete");
    EXPECT_TRUE(std::filesystem::is_empty(temporary_directory / "out"));
}

TEST(Sqlite, ACopyWithALogButNoIndexIsReadWithoutCreatingFiles) {
    const test::TemporaryDirectory directory;
    const auto live = sql::create_sqlite(directory / "live");
    migrate_schema(*live, directory.get_path());
    live->execute_statement("INSERT INTO settings VALUES ('marker', 'in the log')");
    directory.create_file("copy/db", directory.read_contents("live"));
    directory.create_file("copy/db-wal", directory.read_contents("live-wal"));

    back_up_database(*sql::open_sqlite_read_only(directory / "copy/db"), directory / "backup");
    EXPECT_EQ(find_setting(*sql::open_sqlite(directory / "backup"), "marker"), "in the log");
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(directory / "copy")), 2);
    EXPECT_TRUE(directory.read_contents("copy/db-wal") == directory.read_contents("live-wal"));
}

}  // namespace
}  // namespace stampede::server
