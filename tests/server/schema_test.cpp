#include "server/storage/schema.hpp"

#include <stop_token>

#include "server/leaderboard/verification.hpp"
#include "server/storage/database_setup.hpp"
#include "server/storage/reconnecting_database.hpp"
#include "tests/server/store_fixture.hpp"

namespace stampede::server {
namespace {

using testing::HasSubstr;

TEST_F(Store, ANewerSchemaIsRejected) {
    database->execute_statement("UPDATE settings SET value = '99' WHERE name = 'schema'");
    EXPECT_THAT(get_exception_message([&] { migrate_schema(*database, temporary_directory.get_path()); }),
                HasSubstr("newer Stampede (schema 99"));
}

TEST_F(Store, AForeignSchemaIsRejected) {
    const auto other_database = sql::open_database(create_database());
    other_database->execute_script("CREATE TABLE recipes (name TEXT)");
    EXPECT_THAT(
        get_exception_message([&] { migrate_schema(*other_database, temporary_directory.get_path()); }),
        HasSubstr("not Stampede's"));
    EXPECT_EQ(list_tables(*other_database).size(), 1);
}

TEST(Sqlite, ADamagedFileIsRejectedAndNotModified) {
    const test::TemporaryDirectory temporary_directory;
    const std::string file = temporary_directory / "db";
    migrate_schema(*sql::create_sqlite(file), temporary_directory.get_path());
    const Bytes original = temporary_directory.read_contents("db");
    for (const Bytes& damaged : {Bytes(5000, 'x'), original.substr(0, original.size() / 2),
                                 Bytes(original).replace(std::size_t{4096} * 9, 4096, 4096, 'x')}) {
        temporary_directory.create_file("db", damaged);
        EXPECT_THAT(get_exception_message(
                        [&] { migrate_schema(*sql::open_database(file), temporary_directory.get_path()); }),
                    HasSubstr("damaged"));
        EXPECT_TRUE(temporary_directory.read_contents("db") == damaged);
    }
}

TEST(Sqlite, ADamagedFileAndItsLogAreNotModified) {
    const test::TemporaryDirectory temporary_directory;
    const auto live = sql::create_sqlite(temporary_directory / "live");
    migrate_schema(*live, temporary_directory.get_path());
    live->checkpoint_log();
    live->execute_statement("INSERT INTO settings VALUES ('in the log', '')");
    const Bytes log = temporary_directory.read_contents("live-wal");
    for (const Bytes& damaged :
         {Bytes(), temporary_directory.read_contents("live").replace(4096UZ * 9, 4096, 4096, 'x')}) {
        temporary_directory.create_file("db", damaged);
        temporary_directory.create_file("db-wal", log);
        EXPECT_THAT(get_exception_message([&] {
                        prepare_database({temporary_directory / "db", temporary_directory.get_path()},
                                         CreatePolicy::on_first_start);
                    }),
                    HasSubstr("left as it is"));
        EXPECT_TRUE(temporary_directory.read_contents("db") == damaged);
        EXPECT_TRUE(temporary_directory.read_contents("db-wal") == log);
    }
}

TEST_F(Store, AMigrationBacksUpFirstAndPreservesOldRuns) {
    load_release_1_data();
    const auto run_count = database->query_row<std::int64_t>("SELECT COUNT(*) FROM runs");
    ASSERT_GT(run_count, 8);

    std::vector migrations(get_migrations().begin(), get_migrations().end());
    migrations.emplace_back("ALTER TABLE players ADD COLUMN motto TEXT");
    migrate_schema(*database, temporary_directory / "backups", migrations);
    EXPECT_NO_THROW(database->execute_statement("SELECT motto FROM players"));
    const auto backup =
        sql::open_database(std::filesystem::directory_iterator(temporary_directory / "backups")->path());
    EXPECT_EQ(verify_runs(*backup).run_count, run_count);

    const VerificationReport report = verify_runs(*database);
    EXPECT_EQ(report.run_count, run_count);
    EXPECT_THAT(report.failures, testing::IsEmpty());
}

TEST_F(Store, AFailedMigrationChangesNothingAndLeavesNoBackup) {
    store_batch({make_scored_run("Ada", 9)});
    std::vector migrations(get_migrations().begin(), get_migrations().end());
    migrations.emplace_back("DELETE FROM bests; DROP TABLE no_such_table");
    EXPECT_THAT(get_exception_message(
                    [&] { migrate_schema(*database, temporary_directory / "backups", migrations); }),
                HasSubstr("no_such_table"));
    EXPECT_EQ(format_board(), "1 Ada 9");
    EXPECT_TRUE(std::filesystem::is_empty(temporary_directory / "backups"));
}

TEST_F(Store, AnEmptiedDatabaseIsNotTreatedAsNew) {
    const StorageLocation emptied{create_database(), temporary_directory / "data"};
    EXPECT_THAT(get_exception_message([&] { prepare_database(emptied, CreatePolicy::never); }),
                testing::ContainsRegex("no (database|Stampede data)"));
    std::filesystem::create_directories(emptied.get_spool_directory());
    EXPECT_THAT(get_exception_message([&] { prepare_database(emptied, CreatePolicy::on_first_start); }),
                HasSubstr("has run on"));
    EXPECT_EQ(get_schema_version(*sql::open_database(emptied.database)), 0);
}

TEST_F(Store, AStopRequestEndsAMigrationThatDoesNotRespond) {
    if (!sql::is_postgres(location)) GTEST_SKIP() << "only PostgreSQL has statement timeouts";
    std::stop_source stop;
    stop.request_stop();
    const Time start = get_steady_time();
    const Result<> result =
        ReconnectingDatabase(location, 10s).run_operation(stop.get_token(), [&](sql::Database& connection) {
            std::vector migrations(get_migrations().begin(), get_migrations().end());
            migrations.emplace_back("SELECT pg_sleep(8)");
            migrate_schema(connection, temporary_directory / "backups", migrations);
        });
    ASSERT_FALSE(result);
    EXPECT_THAT(result.error(), HasSubstr("did not answer"));
    EXPECT_LT(get_steady_time() - start, 6s);
}

}  // namespace
}  // namespace stampede::server
