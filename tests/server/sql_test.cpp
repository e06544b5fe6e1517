#include "server/storage/sql.hpp"

#include <optional>
#include <tuple>

#include "tests/server/store_fixture.hpp"

namespace stampede::server {
namespace {

using testing::HasSubstr;

TEST_F(Store, AFailureInABatchReportsItsCauseAndRollsBack) {
    std::vector<sql::Parameters> names;
    names.reserve(1200);
    for (int number = 0; number < 1200; ++number) names.push_back({std::to_string(number % 1100)});
    const auto insert = [&] { database->execute_batch("INSERT INTO boards (name) VALUES ($1)", names); };
    EXPECT_THAT(get_exception_message([&] { database->run_write_transaction(insert); }),
                testing::ContainsRegex("UNIQUE|unique"));
    EXPECT_EQ(database->query_row<std::int64_t>("SELECT COUNT(*) FROM boards"), 0);
    names.resize(1100);
    database->run_write_transaction(insert);
    names.push_back({"none"});
    const auto found = database->query_batch<std::string>("SELECT name FROM boards WHERE name = $1", names);
    EXPECT_EQ(found.at(1099), "1099");
    EXPECT_EQ(found.at(1100), std::nullopt);
}

TEST_F(Store, ARowMapsToAnAggregateOrToItsOnlyColumn) {
    struct SampleRow {
        sim::Mode mode;
        bool flag;
        std::string text;
        std::optional<int> missing;
        std::optional<int> present;
    };
    const auto row = database->query_row<SampleRow>("SELECT 1, 1, 'text', NULL, 7");
    EXPECT_EQ(std::tie(row.mode, row.flag, row.text, row.missing, row.present),
              std::tuple(sim::Mode{1}, true, "text", std::optional<int>(), 7));
    EXPECT_THAT(database->query_rows<int>("SELECT 3 UNION ALL SELECT 4"), testing::ElementsAre(3, 4));
    EXPECT_EQ(database->query_optional<int>("SELECT id FROM runs"), std::nullopt);
}

TEST_F(Store, ARowThatDoesNotMatchItsTypeIsAnError) {
    const auto get_mapping_error = [&](const char* statement) {
        return get_exception_message([&] { database->query_row<Cursor>(statement); });
    };
    EXPECT_THAT(get_mapping_error("SELECT 1"), HasSubstr("has 1 columns; expected 2"));
    EXPECT_THAT(get_mapping_error("SELECT 1, 2, 3"), HasSubstr("has 3 columns; expected 2"));
    EXPECT_THAT(get_mapping_error("SELECT 1, NULL"), HasSubstr("column 1 of a result row is NULL"));
    EXPECT_THAT(get_mapping_error("SELECT 'text', 2"),
                HasSubstr("column 0 of a result row has an unexpected type"));
    EXPECT_THAT(get_mapping_error("SELECT id, id FROM runs"), HasSubstr("expected a row"));
}

TEST(PostgresUrl, ARawAtSignInAPasswordParameterIsRejected) {
    // libpq would take "tail" for the host, and quote it in its error.
    for (const char* url :
         {"postgresql://host?password=head@tail", "postgresql://host:5432?user=u&password=head@tail"}) {
        const Result<> result = sql::validate_postgres_url(url);
        ASSERT_FALSE(result) << url;
        EXPECT_THAT(result.error(), testing::Not(HasSubstr("tail")));
    }
    for (const char* url :
         {"postgresql://host:5432/name?password=head@tail", "postgresql://u:a?b=c@host/name"})
        EXPECT_TRUE(sql::validate_postgres_url(url)) << url;
}

}  // namespace
}  // namespace stampede::server
