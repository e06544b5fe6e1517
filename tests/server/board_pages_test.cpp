#include <format>
#include <string>
#include <vector>

#include <boost/algorithm/string/replace.hpp>

#include "server/leaderboard/moderation.hpp"
#include "server/web/csv.hpp"
#include "tests/server/web_fixture.hpp"

namespace stampede::server {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// The URL of the first link in `html` whose tag or text contains `marker`; empty if there is none.
std::string find_link(const std::string& html, const std::string& marker) {
    for (std::size_t start = html.find("<a "); start != std::string::npos;
         start = html.find("<a ", start + 1)) {
        const std::string link = html.substr(start, html.find("</a>", start) + 1 - start);
        if (!link.contains(marker)) continue;
        const std::size_t url_start = link.find("href=\"") + 6;
        return boost::replace_all_copy(link.substr(url_start, link.find('"', url_start) - url_start), "&amp;",
                                       "&");
    }
    return "";
}

class BoardPages : public Web {
protected:
    /// As a browser does, omits the fragment of `url`.
    std::string get_html(const std::string& url) {
        const HttpResponse response = send_request(url.substr(0, url.find('#')));
        EXPECT_EQ(response.status, 200) << url;
        return response.body;
    }

    /// Stores "Runner 1" and so on, whose numbers are their ranks and their ids.
    void store_runners(int runner_count) {
        std::vector<Record> records;
        for (int rank = 1; rank <= runner_count; ++rank)
            records.emplace_back(make_scored_run(std::format("Runner {}", rank), 1000 - rank));
        store_batch(records);
    }

    RunRecord make_daily_run(const std::string& name, int score, Date day) {
        RunRecord run = make_scored_run(name, score);
        run.seeding = Seeding::daily;
        run.replay.course.difficulty = sim::Difficulty::relaxed;
        run.replay.course.seed = derive_daily_seed(secret, day);
        return run;
    }
};

TEST_F(BoardPages, BoardsSearchesAndHistoriesPageBothWays) {
    store_runners(120);
    std::vector<Record> records;
    records.reserve(119);
    for (int index = 0; index < 119; ++index) records.emplace_back(make_scored_run("Runner 1", index));
    store_batch(records);
    for (const auto& [first_url, page_count] :
         {std::pair("/boards?mode=survival", 3), {"/boards?mode=survival&q=runner", 6}, {"/players/1", 3}}) {
        std::vector<std::string> pages{get_html(first_url)};
        while (pages.back().contains("rel=\"next\""))
            pages.push_back(get_html(find_link(pages.back(), "rel=\"next\"")));
        ASSERT_EQ(pages.size(), page_count) << first_url;
        EXPECT_THAT(pages[0], Not(HasSubstr("rel=\"prev\"")));
        for (std::size_t index = 1; index < pages.size(); ++index)
            EXPECT_EQ(get_html(find_link(pages[index], "rel=\"prev\"")), pages[index - 1])
                << first_url << index;
    }
}

TEST_F(BoardPages, TheDailyArchivePagesBothWays) {
    for (int index = 0; index < 60; ++index)
        store_batch({make_daily_run("Ada", 5, to_local_date(wednesday - index * one_day))},
                    wednesday - index * one_day);
    const std::string first = get_html("/daily");
    const std::string second = get_html(find_link(first, "rel=\"next\""));
    EXPECT_THAT(second, Not(HasSubstr("rel=\"next\"")));
    EXPECT_EQ(get_html(find_link(second, "rel=\"prev\"")), first);
}

TEST_F(BoardPages, AResultLeadsToTheMarkedRowAndTabsKeepTheView) {
    store_runners(120);
    const std::string date = format_date(to_local_date(wednesday));
    const std::string results = get_html("/boards?mode=survival&period=day&q=ner+100&date=" + date);
    EXPECT_THAT(find_link(results, ">Week<"), AllOf(HasSubstr("q=ner%20100"), HasSubstr(date)));
    const std::string row_url = find_link(results, ">Runner 100<");
    EXPECT_THAT(row_url, testing::EndsWith("#marked"));
    std::string page = get_html(row_url);
    for (const char* tab : {">Week<", ">All time<", ">Day<"}) {
        page = get_html(find_link(page, tab));
        EXPECT_THAT(page,
                    AllOf(HasSubstr("Runner 99<"), HasSubstr("Runner 101<"), Not(HasSubstr("Runner 1<"))));
        EXPECT_THAT(page.substr(page.find("id=\"marked\""), 200), HasSubstr("Runner 100<"));
    }
    EXPECT_THAT(page, HasSubstr("<h1>Survival, standard: " + date));
}

TEST_F(BoardPages, APlayerWhoIsOnlyOnAnotherBoardIsFoundThere) {
    store_runners(3);
    store_batch({make_daily_run("Runner", 93, to_local_date(wednesday))});
    for (const char* url : {"/boards?mode=survival&q=runner", "/boards?mode=survival&around=4"}) {
        const std::string page = get_html(url);
        EXPECT_THAT(
            page, AllOf(HasSubstr("is not on this board"), HasSubstr("Runner 2<"), Not(HasSubstr("Nobody"))));
        EXPECT_THAT(get_html(find_link(page, "relaxed: daily course of")), HasSubstr("id=\"marked\""));
    }
    EXPECT_EQ(get_json("/api/v1/leaderboard?q=ner+2").at("elsewhere").at(0).at("bests").at(0).at("board"),
              "Survival, standard: all time");
}

TEST_F(BoardPages, APagePastTheEndOrAroundNobodySaysSo) {
    store_runners(60);
    const std::string page = get_html("/boards?mode=survival&offset=999");
    EXPECT_THAT(page, AllOf(HasSubstr("past the end"), Not(HasSubstr("Nobody"))));
    EXPECT_THAT(get_html(find_link(page, "rel=\"prev\"")), HasSubstr("Runner 60<"));
    EXPECT_THAT(get_html("/boards?mode=survival&around=999"),
                AllOf(HasSubstr("no such player"), HasSubstr("Runner 1<")));
}

TEST_F(BoardPages, UnrelatedParametersChangeNothing) {
    store_runners(3);
    for (const char* query : {"?fbclid=1", "?utm=a|b", "?a[]=1", "?x=100%", "?x={^`}\\", "?x=é"}) {
        for (const std::string path : {"/", "/boards", "/api/v1/leaderboard"})
            EXPECT_EQ(get_html(path + query), get_html(path)) << query;
    }
    EXPECT_EQ(get_html("/?q=nobody&limit=0"), get_html("/"));
}

TEST_F(BoardPages, DailyAndFrontPagesLeadToBoardsThatHaveEntries) {
    const Date day = to_local_date(wednesday);
    store_batch({make_daily_run("Ada", 93, day)});
    EXPECT_THAT(get_html("/"), HasSubstr(">Ada<"));
    EXPECT_THAT(get_html(find_link(get_html("/daily"), "Survival, relaxed")), HasSubstr(">Ada<"));
    EXPECT_THAT(get_html("/boards?period=daily&date=" + format_date(day)), HasSubstr(">Ada<"));
    store_batch({make_daily_run("Bo", 5, get_current_date())}, get_current_timestamp());
    EXPECT_THAT(get_html(find_link(get_html("/daily"), "Survival, relaxed")), HasSubstr(">Bo<"));

    for (int index = 0; index < 5; ++index) {
        RunRecord idle = make_scored_run("Idle", 41);
        idle.replay.keys = {};
        idle.replay.course.difficulty = sim::Difficulty::brutal;
        store_batch({idle});
    }
    store_batch({make_scored_run("Cy", 50)});
    EXPECT_THAT(get_html("/"), HasSubstr(">Cy<"));
}

TEST_F(BoardPages, APlayersPageLabelsDailyRunsAndShowsTheirBests) {
    store_batch({make_daily_run("Ada", 93, to_local_date(wednesday)),
                 make_daily_run("Ada", 59, to_local_date(wednesday))});
    EXPECT_EQ(get_json("/api/v1/players/1").at("daily_bests").at(0).at("result"), "93");
    EXPECT_THAT(get_html("/players/1"), AllOf(HasSubstr("daily course of"), HasSubstr("daily seed"),
                                              HasSubstr("relaxed: daily courses")));
}

TEST_F(BoardPages, TheChartsRecordIncludesRunsOlderThanThePage) {
    std::vector<Record> records{make_scored_run("Ada", 900)};
    for (int index = 0; index < 55; ++index) records.emplace_back(make_scored_run("Ada", 100 + index));
    store_batch(records);
    EXPECT_THAT(get_html("/players/1"),
                AllOf(HasSubstr("Results from 105 to 900"), HasSubstr("d=\"M10 10H")));
}

TEST_F(BoardPages, ARacePageShowsAWinnerWhoIsStillRunning) {
    RunRecord runner_up = make_scored_run("Bo", 70);
    runner_up.place = 2;
    runner_up.leader_key = compute_sha256("Ada");
    store_batch({NameClaim{runner_up.leader_key, "Ada"}, runner_up}, get_current_timestamp());
    EXPECT_THAT(get_html("/races/race1"), AllOf(HasSubstr(">Ada<"), HasSubstr("still running")));
    store_batch({RaceEnd{"race1"}});
    EXPECT_THAT(get_html("/races/race1"), Not(HasSubstr("still running")));
    store_batch({make_scored_run("Cy", 5)});
    EXPECT_EQ(get_json("/api/v1/races/race2").at("is_incomplete"), true);
}

TEST_F(BoardPages, AnUnfinishedSprintShowsHowFarItGot) {
    store_batch({make_run("Leaver", test::record_autopilot_run({}, 100, 120)),
                 make_run("Close", test::record_autopilot_run({}, 100, 3'560))});
    EXPECT_THAT(get_html("/races/race1"), testing::ContainsRegex(">[23]% of the course, after 0:02.000"));
    EXPECT_THAT(get_html("/races/race2"), testing::ContainsRegex(">9[0-9]% of the course"));
    EXPECT_THAT(get_html("/players/1"), HasSubstr("after 0:02.000"));
}

TEST_F(BoardPages, AGhostOfRelease1NamesItsOriginalUnderItsCurrentName) {
    load_release_1_data();
    replace_name(*database, get_player_id("Sur-Standard-1"), "Renamed");
    EXPECT_THAT(get_html("/races/umxk6eafpgw9"),
                HasSubstr("Ghost of <a href=\"/runs/ptde9qxriddv\"><bdi>Renamed<"));
}

TEST_F(BoardPages, RacesShowRatingChangesAndFollowABan) {
    store_race({"Rude", "Ada", "Bo"});
    ban_player(*database, get_player_id("Rude"));
    for (const char* url : {"/races/quick0", "/players/2"})
        EXPECT_THAT(get_html(url), HasSubstr("rating 1034 (+34)"));
    EXPECT_THAT(get_html("/"), AllOf(HasSubstr("1 of 2"), Not(HasSubstr("Rude"))));
    for (const char* url : {"/races/quick0", "/boards?q=rud", "/boards?around=1"})
        EXPECT_THAT(get_html(url), Not(HasSubstr("Rude")));
    EXPECT_EQ(send_request("/players/1").status, 404);
}

TEST_F(BoardPages, AnErrorPageIsTitledByItsStatus) {
    EXPECT_THAT(send_request("/nothing").body, HasSubstr("<title>Not found"));
    EXPECT_THAT(send_request("/boards?mode=x").body, HasSubstr("<title>Bad request"));
}

TEST_F(BoardPages, TheCsvHasDatesAndTimesAndFollowsTheSearch) {
    RunRecord run = make_run("a,\"b\"", test::record_autopilot_run({}, 100));
    run.replay.outcome.time_ms = 61'005;
    store_batch({run, make_run("Other", test::record_autopilot_run({}, 50))});
    const HttpResponse response = send_request(find_link(get_html("/boards?q=ab"), ">CSV<"));
    EXPECT_THAT(response.body, testing::MatchesRegex("\uFEFFrank,name,score,time_ms,run_id,time,date\r\n"
                                                     "[12],\"a,\"\"b\"\"\",[0-9]+,61005,\"run1\",1:01.005," +
                                                     format_date(to_local_date(wednesday)) + "\r\n"));
    EXPECT_THAT(response.headers.at(0).second, HasSubstr("stampede-sprint-standard-humans-all-search.csv"));
    EXPECT_THAT(send_request("/api/v1/leaderboard.csv?period=rating").headers.at(0).second,
                HasSubstr("stampede-rating.csv"));
}

TEST(Csv, GuardsOnlyWhatASpreadsheetWouldEvaluateOrConvert) {
    for (const char* text : {"=cmd()", "+1a", "-x", "@x", "＝A1", "007", "1e5", "1/2", "12:30", "3 pm", "(5)",
                             "50%", "$5", "5 €", "Jan 5", "1-MARCH", "TRUE", "#N/A", "１２"})
        EXPECT_EQ(format_csv_text(text), std::format("\"'{}\"", text));
    for (const char* text :
         {"2Fast", "[ACE]Bob", "_x_", "Юля", "May", "A1", "🦖 1", "Player 12", "#1 Fan", "x=1"})
        EXPECT_EQ(format_csv_text(text), std::format("\"{}\"", text));
}

}  // namespace
}  // namespace stampede::server
