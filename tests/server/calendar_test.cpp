#include "server/storage/calendar.hpp"

#include <cstdlib>
#include <ctime>

#include <gtest/gtest.h>

#include "common/io/platform.hpp"
#include "common/util/scope_exit.hpp"
#include "common/util/time.hpp"

namespace stampede::server {
namespace {

TEST(Calendar, ParsesOnlyValidIsoDates) {
    EXPECT_EQ(parse_date("2028-02-29"), Date(2028y / 2 / 29));
    for (const char* text :
         {"", "2027-02-29", "2027-13-01", "2027-1-01", "2027/01/01", "2027-01- 1", "2027-01-011"})
        EXPECT_EQ(parse_date(text), std::nullopt) << text;
}

TEST(Calendar, AWeekStartsOnMonday) {
    EXPECT_EQ(format_date(get_week_start(2027y / 1 / 3)), "2026-12-28");
    EXPECT_EQ(format_date(get_week_start(2027y / 1 / 4)), "2027-01-04");
}

TEST(Calendar, LocalDatesFollowTheTzVariable) {
    const ScopeExit restore_time_zone =
        make_scope_exit([previous = platform::get_environment_variable("TZ")] {
            previous ? setenv("TZ", previous->c_str(), 1) : unsetenv("TZ");
            tzset();
        });
    setenv("TZ", "TEST-13", 1);
    tzset();
    const Timestamp local_midnight = Date(2027y / 1 / 2) + 11h;
    EXPECT_EQ(format_date(to_local_date(local_midnight - 1s)), "2027-01-02");
    EXPECT_EQ(format_date(to_local_date(local_midnight)), "2027-01-03");
    EXPECT_EQ(format_local_time(local_midnight), "2027-01-03 00:00");
    EXPECT_EQ(format_utc_time(local_midnight), "2027-01-02T11:00:00Z");
}

}  // namespace

}  // namespace stampede::server
