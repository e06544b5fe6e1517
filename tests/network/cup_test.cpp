// Cups crown the right champion, whatever the racers and the organiser do.
#include "server/game/cup.hpp"

#include <set>

#include "server/leaderboard/moderation.hpp"
#include "tests/network/cup_fixture.hpp"

namespace stampede::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Cups : public CupWorld {
protected:
    static constexpr auto knockout = protocol::CupFormat::knockout;

    std::set<std::string> list_starters(const std::string& observer = "Organiser") {
        std::set<std::string> names;
        for (const protocol::Entrant& entrant : players.at(observer)->get_race().get_state().entrants)
            names.insert(entrant.name);
        return names;
    }
    void set_ready(std::initializer_list<const char*> names) {
        for (const char* name : names) EXPECT_EQ(send_request(name, protocol::Intent::ready), "");
    }
    std::string get_status() { return get_cup_json().at("status").as_string().c_str(); }
};

TEST_F(Cups, AWinnerWhoQuitsWhileTheStragglersFinishStillWins) {
    add_client("Organiser", protocol::CreateLobby{{.cup = protocol::CupSettings{.races = 1}}, true});
    code = get_lobby().code;
    cup_id = get_cup().id;
    add_racer("Ada", endless_run);
    add_racer("Bo", 2500);
    start_race();
    ASSERT_TRUE(world->run_until([&] { return get_session("Ada").get_saved_run().has_value(); }));
    ASSERT_TRUE(get_lobby().racing);
    get_session("Ada").leave_lobby();
    wait_for_results();
    EXPECT_EQ(format_table(), "1 Ada 2, 2 Bo 1");
    EXPECT_EQ(get_cup().phase, CupPhase::finished);
}

TEST_F(Cups, ALeaderWhoLosesTheSeatKeepsThePoints) {
    open_cup_of_three();
    run_race();
    world->run_for(5s);
    world->cut_connection(*players["Ada"]);
    world->run_for(12s);
    EXPECT_EQ(get_lobby().members.size(), 3);
    players["Ada"]->restart();
    get_session("Ada").request_lobby(protocol::JoinLobby{code});
    world->connect_player(*players["Ada"]);
    EXPECT_EQ(format_table(), "1 Ada 3, 2 Bo 2, 3 Cy 1");
    run_race();
    EXPECT_EQ(format_table(), "1 Ada 6, 2 Bo 4, 3 Cy 2");
}

TEST_F(Cups, ChangingTheDifficultyKeepsThePointsAndTheLengthIsFixed) {
    open_cup_of_three();
    run_race();
    protocol::LobbySettings settings = get_lobby().settings;
    settings.difficulty = sim::Difficulty::brutal;
    EXPECT_EQ(send_request("Organiser", protocol::Configure{settings}), "");
    EXPECT_EQ(format_table(), "1 Ada 3, 2 Bo 2, 3 Cy 1");
    settings.cup->races = 1;
    EXPECT_THAT(send_request("Organiser", protocol::Configure{settings}), HasSubstr("has begun"));
    start_race();
    EXPECT_EQ(players["Ada"]->get_race().get_state().course.difficulty, sim::Difficulty::brutal);
}

TEST_F(Cups, ASurvivalWinnerWhoRunsOnHasWonAndIsInTheNextRace) {
    open_cup_of_three();
    set_run_ticks("Ada", endless_run);
    run_race();
    EXPECT_EQ(format_table(), "1 Ada 3, 2 Bo 2, 3 Cy 1");
    EXPECT_EQ(world->store.find_last_run("Ada"), nullptr);
    for (int race = 2; race <= 3; ++race) {
        set_ready({"Bo", "Cy"});
        ASSERT_TRUE(world->run_until([&] { return get_lobby().racing; }, 20s));
        wait_for_results();
        EXPECT_TRUE(list_starters().contains("Ada"));
    }
    EXPECT_EQ(format_table(), "1 Ada 9, 2 Bo 6, 3 Cy 3");
    EXPECT_EQ(get_cup().phase, CupPhase::finished);
    const boost::json::value results = get_cup_json().at("standings").at(0).at("results");
    EXPECT_EQ(results.at(1).at("run_id").as_string(), world->store.find_last_run("Ada")->id);
    EXPECT_TRUE(results.at(2).at("run_id").is_null());
    EXPECT_TRUE(players["Ada"]->get_race().is_awaiting_input());
}

TEST_F(Cups, GettingReadyOnTheFinalScreenStartsNothing) {
    open_cup_of_three({.races = 1});
    run_race();
    set_ready({"Bo", "Cy"});
    EXPECT_FALSE(world->run_until([&] { return get_lobby().racing; }, 40s));
    EXPECT_EQ(format_table(), "1 Ada 3, 2 Bo 2, 3 Cy 1");
    EXPECT_EQ(send_command({CupAction::restart}), "");
    EXPECT_NE(get_cup().id, cup_id);
    EXPECT_FALSE(world->run_until([&] { return get_lobby().racing; }, 20s));
    EXPECT_EQ(get_status(), "finished");
}

TEST_F(Cups, NobodyWinsAloneAgainstFillers) {
    open_cup({.races = 1}, 5);
    add_racer("Idle", short_run);
    set_ready({"Idle"});
    EXPECT_EQ(send_command({CupAction::start}), "A cup needs at least 2 racers, not 1.");
    // Nor if the only rival leaves during the countdown.
    add_racer("Ada", medium_run);
    start_race();
    get_session("Ada").leave_lobby();
    wait_for_results();
    EXPECT_EQ(format_table(), "");
    EXPECT_EQ(get_cup().phase, CupPhase::entry);
}

TEST_F(Cups, FillersTakeNoPointsAndNoPlace) {
    open_cup({.races = 1}, 5);
    add_racer("Idle", short_run);
    add_racer("Ada", medium_run);
    run_race();
    EXPECT_EQ(list_starters().size(), 7);
    EXPECT_EQ(format_table(), "1 Ada 2, 2 Idle 1");
}

TEST_F(Cups, ACheatWhoseRunsAreRemovedIsNoLongerTheWinner) {
    open_cup_of_three({.races = 1});
    run_race();
    ASSERT_TRUE(world->run_until([&] { return world->store.find_last_run("Ada") != nullptr; }));
    EXPECT_THAT(request_page("/api/v1/races").body, HasSubstr(R"("series":[{"name":"Ada")"));
    server::remove_run(*database, world->store.find_last_run("Ada")->id);
    EXPECT_EQ(format_table(), "1 Bo 2, 2 Cy 1");
    EXPECT_THAT(request_page("/api/v1/races").body, HasSubstr(R"("series":[{"name":"Bo")"));
}

TEST_F(Cups, ABanHidesAWinnerWhoIsStillRunningUntilItIsLifted) {
    open_cup_of_three();
    set_run_ticks("Ada", endless_run);
    run_race();
    run_race();
    server::ban_player(*database, get_player_id("Ada"));
    EXPECT_EQ(format_table(), "1 Bo 4, 2 Cy 2");
    server::unban_player(*database, get_player_id("Ada"));
    EXPECT_EQ(format_table(), "1 Ada 6, 2 Bo 4, 3 Cy 2");
}

TEST_F(Cups, ARestartBetweenRacesLosesNothingAndOneDuringARaceRerunsIt) {
    open_cup_of_three();
    run_race();
    start_race();
    world->run_for(5s);
    restart_server();
    add_racer("Bo", medium_run);
    add_racer("Cy", short_run);
    EXPECT_EQ(get_lobby("Bo").host, 0);
    set_ready({"Bo", "Cy"});
    EXPECT_FALSE(world->run_until([&] { return get_lobby("Bo").racing; }, 40s));
    add_racer("Ada", long_run);
    add_client("Organiser", protocol::JoinLobby{code, true});
    EXPECT_EQ(format_table(), "1 Ada 3, 2 Bo 2, 3 Cy 1");
    EXPECT_EQ(get_cup_json().at("voided_races").as_array().size(), 1);
    run_race();
    EXPECT_EQ(format_table(), "1 Ada 6, 2 Bo 4, 3 Cy 2");
}

TEST_F(Cups, ALateRacerScoresFromThenOnUnlessTheListIsLocked) {
    open_cup_of_three();
    run_race();
    EXPECT_EQ(send_command({CupAction::lock}), "");
    add_racer("Di", endless_run);
    EXPECT_THAT(send_request("Di", protocol::Intent::ready), HasSubstr("entry list is locked"));
    EXPECT_EQ(send_command({CupAction::unlock}), "");
    run_race();
    EXPECT_EQ(format_table(), "1 Ada 6, 2 Di 4, 3 Bo 4, 4 Cy 2");
    EXPECT_EQ(get_cup().standings[2].previous_rank, 2);
}

TEST_F(Cups, AKnockoutDropsTheSlowestWhoThenWatch) {
    open_cup_of_three({.format = knockout});
    run_race();
    EXPECT_EQ(format_table(), "1 Ada 1, 2 Bo 1, 3 Cy 0");
    EXPECT_THAT(send_request("Cy", protocol::Intent::ready), HasSubstr("out of the knockout"));
    add_racer("Di", long_run);
    EXPECT_THAT(send_request("Di", protocol::Intent::ready), HasSubstr("knockout has begun"));
    EXPECT_EQ(get_cup().advance_count, 1);
    set_run_ticks("Bo", endless_run);
    run_race();
    EXPECT_EQ(list_starters("Cy"), (std::set<std::string>{"Ada", "Bo"}));
    EXPECT_EQ(format_table(), "1 Bo 2, 2 Ada 1, 3 Cy 0");
    EXPECT_EQ(get_cup().phase, CupPhase::finished);
}

TEST_F(Cups, AFinalistWhoLeavesDuringTheCountdownLoses) {
    open_cup_of_three({.format = knockout});
    run_race();
    set_run_ticks("Bo", endless_run);
    start_race();
    get_session("Ada").leave_lobby();
    wait_for_results();
    EXPECT_EQ(format_table(), "1 Bo 2, 2 Ada 1, 3 Cy 0");
}

TEST_F(Cups, OnlyAnUnfinishedCupPassesToAnotherOrganiser) {
    for (const bool is_finished : {false, true}) {
        start_server();
        open_cup_of_three({.races = 1});
        if (is_finished) run_race();
        get_session("Organiser").leave_lobby();
        world->run_for(server::Cup::organiser_timeout + 1s);
        const std::string refusal =
            send_request("Ada", protocol::CupCommand{.action = CupAction::remove_racer, .name = "Bo"});
        EXPECT_EQ(refusal, is_finished ? "Only the cup's organiser can do that." : "");
    }
}

TEST_F(Cups, VoidingARoundBringsBackThoseWhoDroppedOut) {
    open_cup_of_three({.format = knockout});
    run_race();
    EXPECT_EQ(send_command({CupAction::void_race}), "");
    EXPECT_EQ(format_table(), "");
    set_run_ticks("Cy", endless_run);
    run_race();
    EXPECT_EQ(format_table(), "1 Cy 1, 2 Ada 1, 3 Bo 0");
}

TEST_F(Cups, AKnockoutWaitsForItsResultsToBeStored) {
    open_cup_of_three({.format = knockout});
    start_race();
    is_database_down = true;
    ASSERT_TRUE(world->run_until([&] { return !get_lobby().racing; }));
    set_ready({"Ada", "Bo", "Cy"});
    EXPECT_FALSE(world->run_until([&] { return get_lobby().racing; }, 30s));
    is_database_down = false;
    ASSERT_TRUE(world->run_until([&] { return get_lobby().racing; }, 3s));
    world->run_for(1s);
    EXPECT_EQ(list_starters(), (std::set<std::string>{"Ada", "Bo"}));
}

TEST_F(Cups, NoReadyTimerRunsBeforeTheStartOrDuringAPause) {
    open_cup_of_three();
    set_ready({"Ada", "Bo"});
    EXPECT_FALSE(world->run_until([&] { return get_lobby().racing; }, 30s));
    EXPECT_EQ(send_command({CupAction::pause}), "");
    run_race();
    set_ready({"Ada", "Bo"});
    EXPECT_FALSE(world->run_until([&] { return get_lobby().racing; }, 70s));
    EXPECT_EQ(send_command({CupAction::resume}), "");
    ASSERT_TRUE(world->run_until([&] { return get_lobby().racing; }, 20s));
    world->run_for(1s);
    EXPECT_EQ(list_starters().size(), 3);
}

TEST_F(Cups, ItStartsByItselfWithTheGivenNumberOfRacersAndSeeds) {
    open_cup_of_three({.racers = 4, .seeds = {7, 8}});
    set_ready({"Ada", "Bo", "Cy"});
    EXPECT_FALSE(world->run_until([&] { return get_lobby().racing; }, 20s));
    add_racer("Di", short_run);
    ASSERT_TRUE(world->run_until([&] { return get_lobby().racing; }, 20s));
    wait_for_results();
    EXPECT_EQ(players["Di"]->get_race().get_state().course.seed, 7);
    run_race();
    EXPECT_EQ(players["Di"]->get_race().get_state().course.seed, 8);
}

TEST_F(Cups, TheRoleStaysWithTheOrganisersKeyUntilItIsHandedOver) {
    open_cup_of_three();
    get_session("Organiser").leave_lobby();
    world->run_for(30s);
    EXPECT_EQ(send_request("Ada", protocol::CupCommand{CupAction::start}),
              "Only the cup's organiser can do that.");
    get_session("Organiser").request_lobby(protocol::JoinLobby{code, true});
    world->run_for(500ms);
    EXPECT_THAT(send_command({CupAction::hand_over, "Nobody"}), HasSubstr("'Nobody'"));
    EXPECT_EQ(send_command({CupAction::hand_over, "bo"}), "");
    EXPECT_THAT(send_command({CupAction::pause}), HasSubstr("Only the cup's organiser"));
    EXPECT_EQ(send_request("Bo", protocol::CupCommand{CupAction::pause}), "");
}

TEST_F(Cups, ARemovedRacerLeavesTheTableAndWatches) {
    open_cup_of_three();
    run_race();
    EXPECT_EQ(send_command({CupAction::remove_racer, "ADA"}), "");
    EXPECT_EQ(format_table(), "1 Bo 2, 2 Cy 1");
    EXPECT_THAT(send_request("Ada", protocol::Intent::ready), HasSubstr("removed you"));
    EXPECT_THAT(send_command({.action = CupAction::void_race, .race = 2}), HasSubstr("no race 2"));
}

TEST_F(Cups, ImpossibleSettingsAreRefusedWithTheirCause) {
    const std::vector<std::pair<protocol::CupSettings, const char*>> cases{
        {{.races = 0}, "A cup has 1 to 20 races, not 0."},
        {{.races = 21}, "A cup has 1 to 20 races, not 21."},
        {{.racers = 1}, "A cup needs at least 2 racers, not 1."},
        {{.racers = 9}, "The lobby has 8 seats, so 9 racers cannot join."},
        {{.format = knockout, .races = 4, .racers = 4},
         "A knockout of 4 races needs at least 5 racers, not 4."}};
    for (const auto& [cup, expected_error] : cases)
        EXPECT_EQ(add_client("Organiser", protocol::CreateLobby{{.cup = cup}}).session->get_join_error(),
                  expected_error);
}

TEST_F(Cups, AnAbandonedCupIsUnfinishedAndKeepsItsTable) {
    open_cup_of_three();
    run_race();
    get_session("Bo").leave_lobby();
    get_session("Cy").leave_lobby();
    ASSERT_TRUE(world->run_until([&] { return get_cup().phase == CupPhase::unfinished; }, 65s));
    get_session("Ada").leave_lobby();
    get_session("Organiser").leave_lobby();
    EXPECT_EQ(format_table(), "1 Ada 3, 2 Bo 2, 3 Cy 1");
    EXPECT_EQ(world->control.get_directory().size(), 0);
    EXPECT_EQ(get_status(), "unfinished");
    EXPECT_TRUE(get_cup_json().at("winners").as_array().empty());
    for (const std::string& path : {"/cups/" + cup_id, "/api/v1/cups/" + cup_id, std::string("/")})
        EXPECT_THAT(request_page(path).body, testing::AllOf(HasSubstr(cup_id), Not(HasSubstr(code))));
}

TEST_F(Cups, ACupThatEveryoneLeavesDuringItsLastRaceHasNoWinner) {
    open_cup_of_three({.races = 1});
    start_race();
    world->run_for(4s);
    for (auto& [name, player] : players) player->session->leave_lobby();
    EXPECT_EQ(format_table(), "");
    EXPECT_EQ(get_status(), "unfinished");
}

TEST_F(Cups, AStandingLobbyRunsAScheduledCupAcrossARestartAndThenSingleRaces) {
    code = "FRIDAY";
    const server::ControlConfig config{
        .standing_lobbies = {{code, protocol::LobbyKind::standing, {.mode = sim::Mode::survival}}}};
    start_server(config);
    world->control.open_scheduled_cup(code, {.races = 2});
    for (int race = 1; race <= 2; ++race) {
        if (race > 1) restart_server(config);
        add_racer("Ada", medium_run);
        add_racer("Bo", short_run);
        set_ready({"Ada", "Bo"});
        ASSERT_TRUE(world->run_until([&] { return get_lobby("Bo").racing; }, 35s));
        wait_for_results("Bo");
    }
    cup_id = get_cup("Bo").id;
    EXPECT_EQ(format_table(), "1 Ada 4, 2 Bo 2");
    set_ready({"Bo"});
    ASSERT_TRUE(world->run_until([&] { return get_lobby("Bo").racing; }, 35s));
    EXPECT_FALSE(get_lobby("Bo").cup);
    EXPECT_EQ(get_status(), "finished");
}

}  // namespace
}  // namespace stampede::test
