// Linked with next_rules_catalogue.cpp, so Sprint has versions 1 to 3 and Survival only version 1.
#include <algorithm>
#include <cstdint>
#include <format>
#include <string>
#include <vector>

#include <boost/json/parse.hpp>

#include "server/leaderboard/verification.hpp"
#include "server/web/site.hpp"
#include "tests/server/store_fixture.hpp"

namespace stampede::server {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Release 1.0's data, and then one run by the bot "Newcomer" in each mode under the current rules.
class RulesVersions : public Store {
protected:
    RulesVersions() {
        load_release_1_data();
        released_run_count = verify_runs(*database).run_count;
        for (const sim::Mode mode : sim::modes) {
            RunRecord run =
                make_run("Newcomer", test::record_autopilot_run({mode}, 90, 90 * sim::ticks_per_second));
            run.kind = protocol::EntrantKind::bot;
            store_batch({run});
        }
    }

    HttpResponse send_request(const std::string& target) {
        return handle_site_request({.secret = secret}, {target}, *database);
    }

    std::int64_t released_run_count = 0;
};

TEST_F(RulesVersions, ANewVersionStartsNewBoardsAndTheOldOnesStayReadable) {
    const std::string target = "/boards?mode=sprint&players=bots";
    EXPECT_THAT(send_request(target).body,
                AllOf(HasSubstr("Newcomer"), Not(HasSubstr("Spr-Standard")), HasSubstr("rules=1")));
    EXPECT_THAT(send_request(target + "&rules=1").body,
                AllOf(HasSubstr("Spr-Standard-1"), HasSubstr("(rules 1)"), Not(HasSubstr("Newcomer"))));
    EXPECT_EQ(send_request(target + "&rules=4").status, 400);
}

TEST_F(RulesVersions, TheOtherModeKeepsItsBoards) {
    const std::string target = "/boards?mode=survival&players=bots";
    EXPECT_THAT(send_request(target).body,
                AllOf(HasSubstr("Newcomer"), HasSubstr("Sur-Standard-1"), Not(HasSubstr("rules="))));
    EXPECT_EQ(send_request(target + "&rules=2").status, 400);
}

TEST_F(RulesVersions, TheLinkToAnotherModeOmitsTheVersion) {
    EXPECT_THAT(send_request("/boards?mode=sprint&rules=1").body,
                HasSubstr("mode=survival&amp;period=all&amp;players=humans\""));
}

TEST_F(RulesVersions, TheDailyArchiveLinksToEachBoardUnderItsOwnVersion) {
    const Date day = to_local_date(wednesday);
    std::vector<std::string> names;
    for (const sim::RuleSet& rules : sim::get_rule_catalogue()) {
        names.push_back(std::format("Daily-{}-{}", sim::get_name(rules.mode), rules.version));
        const sim::CourseSpec spec{rules.mode, sim::Difficulty::brutal, derive_daily_seed(secret, day),
                                   rules.version};
        RunRecord run =
            make_run(names.back(), test::record_autopilot_run(spec, 90, 90 * sim::ticks_per_second));
        run.seeding = Seeding::daily;
        store_batch({run});
    }
    const auto archive =
        boost::json::parse(send_request("/api/v1/daily?before=" + format_date(day + one_day)).body);
    std::string linked_pages;
    for (const auto& board : archive.at("earlier").at(0).at("boards").as_array())
        linked_pages += send_request(std::string(board.at("board_url").as_string())).body;
    for (const std::string& name : names) EXPECT_THAT(linked_pages, HasSubstr(name));
}

TEST_F(RulesVersions, RunsOfEveryVersionVerify) {
    ASSERT_GT(released_run_count, 8);
    const VerificationReport report = verify_runs(*database);
    EXPECT_EQ(report.run_count, released_run_count + 2);
    EXPECT_THAT(report.failures, testing::IsEmpty());
}

TEST_F(RulesVersions, PlaybackUsesTheVersionOfTheRun) {
    for (const sim::RulesVersion version : {1U, 3U}) {
        const auto entries = Ranking(*database, {.bots = true, .rules_version = version}).load_after({}, 1);
        const StoredRun run = find_run(*database, entries.at(0).run_id).value();
        const std::string target = "/api/v1/runs/" + run.id + "/playback";
        EXPECT_THAT(send_request(target).body, HasSubstr("\"frames\":[0,0"));

        // The last value of the last frame is the score, which another version's rules would not reproduce.
        const auto playback =
            boost::json::parse(send_request(std::format("{}?from={}", target, run.facts.outcome.ticks)).body);
        const auto& runners = playback.at("runners").as_array();
        const auto* runner = std::ranges::find_if(
            runners, [&](const auto& candidate) { return candidate.at("run_id").as_string() == run.id; });
        ASSERT_NE(runner, runners.end());
        EXPECT_EQ(runner->at("frames").as_array().back(), run.facts.outcome.score) << version;
    }
}

}  // namespace

}  // namespace stampede::server
