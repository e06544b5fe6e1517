#include <format>

#include <boost/json/parse.hpp>

#include "server/storage/calendar.hpp"
#include "server/web/site.hpp"
#include "tests/server/web_fixture.hpp"

namespace stampede::server {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST_F(Web, MarkupInANameIsEscapedOnEveryPage) {
    const std::string name = "<img src=x>\"'{{a}}";
    store_race({name, "Bo"});
    store_batch({make_scored_run(name, 5), SeriesWin{"quick0", compute_sha256(name), 2, 4}});
    for (const char* page : {"/", "/boards?mode=survival", "/boards?period=rating", "/players/1",
                             "/runs/run1", "/races/quick0", "/boards?q=%3Cimg+src%3Dx%3E%22'%7B%7Ba%7D%7D"}) {
        const HttpResponse response = send_request(page);
        EXPECT_EQ(response.status, 200) << page;
        EXPECT_THAT(response.body, HasSubstr("&lt;img src=x&gt;&quot;&apos;{{a}}")) << page;
        EXPECT_THAT(response.body, Not(HasSubstr("<img"))) << page;
    }
    EXPECT_EQ(get_json("/api/v1/runs/run1").at("name"), name.c_str());
}

TEST_F(Web, AnErrorNamesTheInvalidParameter) {
    for (const auto& [query, parameter] :
         std::vector<std::pair<std::string, const char*>>{{"mode=dash", "mode"},
                                                          {"difficulty=7", "difficulty"},
                                                          {"players=cats", "players"},
                                                          {"period=year", "period"},
                                                          {"period=day&date=2026-02-30", "date"},
                                                          {"period=course", "seed"},
                                                          {"limit=201", "limit"},
                                                          {"offset=-1", "offset"},
                                                          {"after=x", "after"},
                                                          {"around=me", "around"},
                                                          {"q=%ff", "q"},
                                                          {"q=%00", "q"},
                                                          {"rules=9", "rules"}}) {
        EXPECT_EQ(send_request("/api/v1/leaderboard?" + query).status, 400) << query;
        EXPECT_EQ(get_json("/api/v1/leaderboard?" + query).at("parameter"), parameter);
    }
    for (const char* missing : {"/api/v1/runs/%ff%00", "/api/v1/players/x", "/api/v1/races/none", "/api/v2",
                                "/runs/a/b", "/boards/x"}) {
        EXPECT_EQ(send_request(missing).status, 404) << missing;
    }
}

TEST_F(Web, ParametersIgnoreCaseAndWhitespace) {
    store_batch({make_scored_run("Ada", 9)});
    EXPECT_EQ(get_json("/api/v1/leaderboard/?mode=SURVIVAL&difficulty=+Standard&players=").at("total"), 1);
    EXPECT_EQ(send_request("/runs/RUN1/").status, 200);
}

TEST_F(Web, AFutureDailyBoardIsRejected) {
    EXPECT_EQ(
        send_request("/api/v1/leaderboard?period=daily&date=" + format_date(get_current_date() + one_day))
            .status,
        400);
}

TEST_F(Web, PlaybackPositionsMatchTheSimulation) {
    const RunRecord run = make_run("Ada", test::record_autopilot_run({}, 60));
    store_batch({run});
    const auto frames =
        get_json("/api/v1/runs/run1/playback?from=1200").at("runners").at(0).at("frames").as_array();
    ASSERT_EQ(frames.size(), 601 * 5);
    const sim::Course course(run.replay.course);
    sim::Runner runner;
    for (std::size_t frame = 0; frame <= 600; ++frame) {
        sim::replay_keys(runner, run.replay.keys, 1200 + static_cast<int>(frame), course);
        ASSERT_EQ(frames[5 * frame], course.get_speed_curve().get_x(runner.progress));
        ASSERT_EQ(frames[5 * frame + 1], runner.body.height);
    }
}

TEST_F(Web, TheJoinPageShowsTheAddressFromTheHostHeader) {
    EXPECT_THAT(send_request("/join").body, HasSubstr("stampede --join example.org<"));
    EXPECT_THAT(send_request("/join/k7x-fq", "[::1]:9000").body,
                HasSubstr("stampede --join [::1]:9000/K7XFQ<"));
    EXPECT_THAT(send_request("/join", "race.example", true).body,
                HasSubstr("stampede --join race.example:443<"));
    EXPECT_THAT(send_request("/join", "\"><script>").body, Not(HasSubstr("<script>")));
}

TEST_F(Web, APageAroundAPlayerIsCentredOnTheirEntry) {
    store_race({"A", "B", "C", "D", "E", "F", "G"});
    for (const int limit : {1, 2, 3, 5}) {
        const auto page = get_json(std::format("/api/v1/leaderboard?mode=survival&around=4&limit={}", limit));
        EXPECT_EQ(page.at("entries").at(static_cast<std::size_t>(limit) / 2).at("name"), "D") << limit;
    }
}

TEST_F(Web, TheDefaultBoardIsTheBusiestOneWithHumans) {
    RunRecord filler = make_scored_run("Moss", 900);
    filler.kind = protocol::EntrantKind::filler;
    filler.key.clear();
    RunRecord ada = make_scored_run("Ada", 50);
    ada.race_id = filler.race_id;
    ada.place = 2;
    store_batch({filler, ada, RaceEnd{ada.race_id}});
    EXPECT_THAT(send_request("/").body,
                testing::AllOf(HasSubstr("Ada</bdi> · 50"), HasSubstr("2 of 2"), Not(HasSubstr("Moss"))));
    EXPECT_THAT(send_request("/boards").body, HasSubstr("Ada"));
}

TEST_F(Web, ListsTheLobbiesThatTheCallerPasses) {
    protocol::LobbyList list;
    list.lobbies.push_back({.code = "K7XFQ"});
    for (const char* target : {"/lobbies", "/join", "/api/v1/lobbies"})
        EXPECT_THAT(handle_site_request({}, {target}, *database, list).body, HasSubstr("K7XFQ")) << target;
}

TEST_F(Web, NoResponseContainsAPlayersKey) {
    store_race({"Ada", "Bo"});
    for (const char* target : {"/players/1", "/api/v1/players/1", "/api/v1/runs/run1", "/api/v1/races",
                               "/api/v1/leaderboard?mode=survival"}) {
        EXPECT_THAT(send_request(target).body,
                    testing::AllOf(HasSubstr("Ada"), Not(HasSubstr(to_hex(compute_sha256("Ada"))))));
    }
}

}  // namespace
}  // namespace stampede::server
