// The scoring, storage, pages and schedules of cups.
#include "server/leaderboard/cups.hpp"

#include <cstdlib>
#include <ctime>

#include "common/util/scope_exit.hpp"
#include "common/util/text.hpp"
#include "server/leaderboard/cup_schedule.hpp"
#include "server/leaderboard/cup_standings.hpp"
#include "server/leaderboard/moderation.hpp"
#include "server/storage/spool_codec.hpp"
#include "server/web/site.hpp"
#include "tests/server/store_fixture.hpp"

namespace stampede::server {
namespace {

using testing::HasSubstr;
using testing::Not;

/// `order` lists one-letter names from first to last; those between two spaces tie.
CupRound make_round(std::string_view order, int advance_count = 0) {
    CupRound round{advance_count};
    int place = 1;
    for (const char letter : order) {
        if (letter == ' ') {
            ++place;
        } else {
            round.runs.push_back({letter, "", {letter}, place, {letter}});
        }
    }
    return round;
}

std::string format_standings(protocol::CupFormat format, const std::vector<CupRound>& rounds) {
    std::vector<std::string> rows;
    for (const CupTable::Row& row : compute_cup_standings(format, rounds))
        rows.push_back(std::format("{}{}{}", row.standing.rank, row.standing.name, row.standing.points));
    return join_text(rows, " ");
}

TEST(CupStandings, ATieOnPointsGoesToTheBestPlacesAndThenToTheLatestRace) {
    constexpr auto points = protocol::CupFormat::points;
    EXPECT_EQ(format_standings(points, {make_round("A B C"), make_round("C B A")}), "1C4 2A4 3B4");
    EXPECT_EQ(format_standings(points, {make_round("AB C")}), "1A2 1B2 3C1");
}

TEST(CupStandings, ATieAcrossTheCutGoesThroughUnlessNobodyWouldDropOut) {
    constexpr auto knockout = protocol::CupFormat::knockout;
    EXPECT_EQ(format_standings(knockout, {make_round("A BC D", 2)}), "1A1 2B1 2C1 4D0");
    EXPECT_EQ(format_standings(knockout, {make_round("D CBA", 2)}), "1D1 2A1 3B0 3C0");
    EXPECT_EQ(format_standings(knockout, {make_round("B A C", 2), make_round("AB", 1)}), "1B2 2A2 3C0");
    // A fourth racer, who dropped out of the first round, has been removed since.
    EXPECT_EQ(format_standings(knockout, {make_round("A BC", 2), make_round("C B A", 1)}), "1C2 2B1 3A1");
    // An absent finalist ranks above those who dropped out earlier.
    EXPECT_EQ(format_standings(knockout, {make_round("A B C", 2), make_round("B", 1)}), "1B2 2A1 3C0");
}

CupRecord make_cup_record(const std::string& winner) {
    return {.id = "cup",
            .revision = 5,
            .code = "SECRET",
            .settings = {.cup = protocol::CupSettings{.races = 1, .seeds = {1ULL << 63U}}},
            .organiser = compute_sha256("Organiser"),
            .is_paused = true,
            .races = {{.race_id = "voided", .is_voided = true}, {.race_id = "quick0"}},
            .entrants = {{compute_sha256(winner)}, {compute_sha256("Bo")}, {compute_sha256("Cy"), true}}};
}

TEST_F(Store, ACupSurvivesTheSpoolAndAnOlderRevisionDoesNotReplaceIt) {
    store_race({"Ada", "Bo", "Cy"});
    const CupRecord cup = make_cup_record("Ada");
    CupRecord older_cup = cup;
    older_cup.revision = 4;
    older_cup.races.clear();
    store_batch({decode_batch(encode_batch(std::array{DatedRecord{wednesday, cup}})).records.at(0).record});
    store_batch({older_cup});
    EXPECT_EQ(find_resumable_cup(*database, "SECRET", wednesday + 23h), cup);
    EXPECT_EQ(find_resumable_cup(*database, "SECRET", wednesday + 25h), std::nullopt);
    EXPECT_EQ(find_cup(*database, "cup", wednesday + 1min)->phase, protocol::CupState::Phase::running);
    // Its server has died.
    EXPECT_EQ(find_cup(*database, "cup", wednesday + 4min)->phase, protocol::CupState::Phase::unfinished);
}

TEST_F(Store, ACupsPagesEscapeNamesLinkReplaysAndFollowAnErasure) {
    const std::string name = "=<b>\"x";
    store_race({name, "Bo", "Cy"});
    CupRecord cup = make_cup_record(name);
    cup.status = CupStatus::finished;
    store_batch({cup});
    const auto request_page = [&](const std::string& target) {
        return handle_site_request({secret}, {target, "example.org", false}, *database);
    };
    for (const std::string& path : std::vector<std::string>{
             "/", "/cups", "/cups/cup", std::format("/players/{}", get_player_id(name))}) {
        EXPECT_THAT(request_page(path).body, testing::AllOf(HasSubstr("/cups/cup"), HasSubstr("=&lt;b&gt;"),
                                                            Not(HasSubstr("=<b>")), Not(HasSubstr("SECRET"))))
            << path;
    }
    EXPECT_THAT(request_page("/cups/cup").body, HasSubstr(R"(href="/runs/run2">2nd</a>)"));
    EXPECT_EQ(request_page("/api/v1/cups/cup.csv").body,
              "\uFEFFrank,name,player_id,points,race_1_place,race_1_points,race_1_run_id\r\n"
              "1,\"'=<b>\"\"x\",1,2,1,2,run1\r\n2,\"Bo\",2,1,2,1,run2\r\n");
    for (const char* path : {"/cups/none", "/api/v1/cups/none.csv", "/api/v1/cups/%00", "/cups/%ff"})
        EXPECT_EQ(request_page(path).status, 404) << path;
    erase_player(*database, get_player_id(name));
    EXPECT_THAT(request_page("/api/v1/cups/cup").body, HasSubstr(R"("winners":[{"name":"Bo")"));
}

TEST_F(Store, TheFrontPageCountsDownToScheduledCupsAndHidesAPrivateCode) {
    SiteConfig config{
        .secret = secret,
        .cup_schedules = {*parse_cup_schedule("OPEN:daily:16:00"), *parse_cup_schedule("SECRET:fri:16:00")}};
    config.cup_schedules[0].is_listed = true;
    EXPECT_THAT(
        handle_site_request(config, {"/", "example.org", false}, *database).body,
        testing::AllOf(HasSubstr("data-seconds-left"), HasSubstr("/join/OPEN"), Not(HasSubstr("SECRET"))));
}

TEST(CupSchedules, TheNextStartIsInTheHostsTimeZoneAcrossClockChanges) {
    const auto previous_zone = platform::get_environment_variable("TZ");
    const ScopeExit restore_zone = make_scope_exit([&] {
        previous_zone ? setenv("TZ", previous_zone->c_str(), 1) : unsetenv("TZ");
        tzset();
    });
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
    tzset();
    const auto find_next = [](const char* text, Timestamp timestamp) {
        return format_utc_time(parse_cup_schedule(text).value().find_next_start(timestamp));
    };
    const Date friday = 2026y / 3 / 27;
    EXPECT_EQ(find_next("CODE:Friday:16:00", friday + 15h - 1s), "2026-03-27T15:00:00Z");
    EXPECT_EQ(find_next("CODE:fri:16:00", friday + 15h), "2026-04-03T14:00:00Z");
    EXPECT_EQ(find_next("CODE:daily:0:30", friday + 23h), "2026-03-27T23:30:00Z");
    // 02:30 is skipped in March, and occurs twice in October.
    EXPECT_EQ(find_next("CODE:sun:02:30", friday), "2026-03-29T01:30:00Z");
    EXPECT_EQ(find_next("CODE:sun:02:30", Date(2026y / 10 / 24)), "2026-10-25T00:30:00Z");
    EXPECT_EQ(find_next("CODE:sun:02:30", Date(2026y / 10 / 25) + 30min), "2026-11-01T01:30:00Z");
}

TEST(CupSchedules, AnErrorNamesItsCause) {
    EXPECT_THAT(parse_cup_schedule("CODE:fri").error(), HasSubstr("CODE:DAY:HH:MM"));
    EXPECT_THAT(parse_cup_schedule("CODE:someday:16:00").error(), HasSubstr("'someday' is not a day"));
    EXPECT_THAT(parse_cup_schedule("CODE:fri:24:00").error(), HasSubstr("'24:00' is not a time"));
    EXPECT_THAT(parse_cup_schedule("CODE:fri:16:00:swiss").error(), HasSubstr("'swiss' is not a cup format"));
    EXPECT_THAT(parse_cup_schedule("CODE:fri:16:00:points:0").error(), HasSubstr("1 to 20 races, not 0"));
}

}  // namespace
}  // namespace stampede::server
