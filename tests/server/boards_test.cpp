#include <algorithm>
#include <format>
#include <map>
#include <tuple>
#include <utility>

#include "server/leaderboard/rankings.hpp"
#include "server/storage/calendar.hpp"
#include "tests/server/store_fixture.hpp"

namespace stampede::server {
namespace {

using testing::HasSubstr;

TEST_F(Store, ABoardHasEachPlayersBestAndTiesShareARank) {
    store_batch({make_scored_run("Ada", 50), make_scored_run("Bo", 70), make_scored_run("Cy", 90),
                 make_scored_run("Ada", 90), make_scored_run("Bo", 60)});
    EXPECT_EQ(format_board(), "1 Cy 90, 1 Ada 90, 3 Bo 70");
}

TEST_F(Store, ASprintBoardIsOrderedByTimeAndListsOnlyFinishers) {
    const sim::CourseSpec course{sim::Mode::sprint, sim::Difficulty::brutal, 1};
    store_batch({make_run("Slow", test::record_autopilot_run(course, 20)),
                 make_run("Fast", test::record_autopilot_run(course, 100))});
    EXPECT_EQ(store_batch({make_run("Quitter", test::record_autopilot_run(course, 100, 900))}).unranked,
              "it did not reach the finish");
    EXPECT_THAT(format_board({.difficulty = sim::Difficulty::brutal}),
                testing::MatchesRegex("1 Fast 60..., 2 Slow 7...."));
    EXPECT_EQ(format_board({}), "");
}

TEST_F(Store, AReceiptNamesTheBoardOrTheReasonForNone) {
    store_batch({make_scored_run("Ada", 90)});
    const protocol::RunSaved first = store_batch({make_scored_run("Bo", 70)});
    EXPECT_EQ(std::tie(first.board, first.rank, first.personal_best),
              std::tuple("Survival, standard: all time", 2, true));
    EXPECT_FALSE(store_batch({make_scored_run("Bo", 70)}).personal_best);

    RunRecord without_input = make_scored_run("Idle", 41);
    without_input.replay.keys = {};
    EXPECT_EQ(store_batch({without_input}).unranked, "no key was pressed");
}

TEST_F(Store, WeeksAndDaysHaveTheirOwnBoards) {
    store_batch({make_scored_run("Ada", 90)});
    store_batch({make_scored_run("Ada", 50)}, wednesday + one_day);
    store_batch({make_scored_run("Bo", 70)}, wednesday + 7 * one_day);
    EXPECT_EQ(format_board(make_survival_board(Board::Day{to_local_date(wednesday + one_day)})), "1 Ada 50");
    EXPECT_EQ(format_board(make_survival_board(Board::Week{monday})), "1 Ada 90");
    EXPECT_EQ(format_board(make_survival_board(Board::Week{monday + 7 * one_day})), "1 Bo 70");
}

TEST(Board, NamesAndTitlesAreThoseOfRelease1) {
    const Date date = 2027y / 1 / 4;
    const auto format_board = [](const Board& board) { return board.get_name() + " | " + board.get_title(); };
    EXPECT_EQ(format_board({}), "all//2/sprint/standard/humans | Sprint, standard: all time");
    EXPECT_EQ(format_board({Board::Week{date}}),
              "week/2027-01-04/2/sprint/standard/humans | Sprint, standard: week of 2027-01-04");
    EXPECT_EQ(format_board({Board::Day{date}, sim::Mode::survival, sim::Difficulty::brutal, true}),
              "day/2027-01-04/1/survival/brutal/bots | Survival, brutal, bots: 2027-01-04");
    EXPECT_EQ(format_board({.period = Board::Course{7}, .rules_version = 1}),
              "course/7/1/sprint/standard/humans | Sprint, standard: course 7 (rules 1)");
    EXPECT_EQ(format_board({Board::SkillRating{}}), "rating | Skill rating");
}

TEST_F(Store, BotsChosenSeedsAndFillersAreExcludedFromTheMainBoard) {
    RunRecord bot = make_scored_run("Robot", 10);
    bot.kind = protocol::EntrantKind::bot;
    RunRecord chosen = make_scored_run("Chooser", 20);
    chosen.seeding = Seeding::chosen;
    RunRecord filler = make_scored_run("Fern", 30);
    filler.kind = protocol::EntrantKind::filler;
    filler.key.clear();
    store_batch({bot, chosen, filler, make_scored_run("Ada", 5)});

    Board bots = make_survival_board();
    bots.bots = true;
    EXPECT_EQ(format_board(), "1 Ada 5");
    EXPECT_EQ(format_board(bots), "1 Robot 10");
    EXPECT_EQ(format_board(make_survival_board(Board::Course{5})), "1 Chooser 20, 2 Ada 5");
    EXPECT_EQ(find_run(*database, filler.id)->name, "Fern");
}

TEST_F(Store, TheDailySeedDependsOnTheSecretAndIsArchived) {
    const Date day = to_local_date(wednesday);
    EXPECT_NE(derive_daily_seed(secret, day), derive_daily_seed("another", day));
    EXPECT_NE(derive_daily_seed(secret, day), derive_daily_seed(secret, day + one_day));
    RunRecord run = make_scored_run("Ada", 5);
    run.seeding = Seeding::daily;
    run.replay.course.seed = derive_daily_seed(secret, day);
    EXPECT_THAT(store_batch({run}).board, HasSubstr("daily course"));
    EXPECT_EQ(load_daily_courses(*database, day + one_day, 5).at(0).seed,
              std::to_string(run.replay.course.seed));
}

TEST_F(Store, ADailyRunThatCrossesMidnightArchivesItsOwnDay) {
    const Date day = to_local_date(wednesday);
    RunRecord run = make_scored_run("Ada", 5);
    run.seeding = Seeding::daily;
    run.replay.course.seed = derive_daily_seed(secret, day);
    store_batch({run}, wednesday + one_day);
    const auto courses = load_daily_courses(*database, day + 5 * one_day, 5);
    ASSERT_EQ(courses.size(), 1);
    EXPECT_EQ(courses[0].day, day);
}

TEST_F(Store, StoringABatchIsIdempotent) {
    RunRecord second = make_scored_run("Bo", 70);
    const RunRecord first = make_scored_run("Ada", 90);
    second.race_id = first.race_id;
    second.place = 2;
    const std::vector<Record> batch{first, second, RaceEnd{first.race_id, true},
                                    SeriesWin{first.race_id, first.key, 3, 6}};
    for (int attempt = 0; attempt < 2; ++attempt) EXPECT_EQ(store_batch(batch).rank, 2);
    EXPECT_EQ(load_runs_after(*database, 0, 10).size(), 2);
    EXPECT_EQ(find_player_by_name(*database, "Ada")->run_count, 1);
    EXPECT_EQ(find_rating(*database, get_player_id("Ada"))->races, 1);
    EXPECT_EQ(load_recent_series_wins(*database, 10).size(), 1);
    EXPECT_EQ(Ranking(*database, make_survival_board()).size(), 2);
}

TEST_F(Store, EveryBoardQueryAgreesWithASortedReference) {
    sim::Random random(1);
    std::map<std::string, int> bests;
    std::vector<Record> records;
    for (int run = 0; run < 900; ++run) {
        const std::string name = std::format("Player {}", random.draw_between(1, 300));
        // Clustered for ties, and spread over several coarse histogram buckets.
        const int score =
            random.draw_chance(1, 2) ? random.draw_between(60, 68) : random.draw_between(1, 900);
        bests[name] = std::max(bests[name], score);
        records.emplace_back(make_scored_run(name, score));
        if (random.draw_chance(1, 50)) store_batch(std::exchange(records, {}));
    }
    store_batch(records);

    Ranking ranking(*database, make_survival_board());
    const auto all = ranking.load_after({}, 1000);
    ASSERT_EQ(all.size(), bests.size());
    EXPECT_EQ(ranking.size(), all.size());
    for (std::ptrdiff_t index = 0; index < std::ssize(all); ++index) {
        const BoardEntry& entry = all[static_cast<std::size_t>(index)];
        const auto format_slice = [&](std::ptrdiff_t from) {
            return format_entries({all.begin() + from, all.begin() + std::min(from + 7, std::ssize(all))});
        };
        ASSERT_EQ(entry.value, bests.at(entry.name));
        ASSERT_EQ(entry.rank, 1 + std::ranges::count_if(
                                      bests, [&](const auto& best) { return best.second > entry.value; }));
        ASSERT_EQ(ranking.find_entry(entry.player)->rank, entry.rank);
        ASSERT_EQ(format_entries(ranking.load_from_offset(index, 7)), format_slice(index));
        ASSERT_EQ(format_entries(ranking.load_after(entry.cursor, 7)), format_slice(index + 1));
        ASSERT_EQ(ranking.get_offset(entry), index);
        ASSERT_EQ(
            format_entries(ranking.load_before(entry.cursor, 7)),
            format_entries({all.begin() + std::max<std::ptrdiff_t>(index - 7, 0), all.begin() + index}));
        ASSERT_EQ(format_entries(ranking.load_around(entry.player, 3, 7)),
                  format_slice(std::max<std::ptrdiff_t>(index - 3, 0)));
    }
    EXPECT_TRUE(ranking.load_from_offset(std::ssize(all), 7).empty());
}

TEST_F(Store, PagingRepeatsNoEntryWhenTheBoardChanges) {
    store_batch({make_scored_run("A", 9), make_scored_run("B", 8), make_scored_run("C", 7)});
    const Cursor next = Ranking(*database, make_survival_board()).load_after({}, 2).back().cursor;
    store_batch({make_scored_run("New", 99)});
    EXPECT_EQ(format_entries(Ranking(*database, make_survival_board()).load_after(next, 2)), "4 C 7");
}

TEST_F(Store, ANameIsUniqueAndARenameKeepsTheRuns) {
    store_batch({make_scored_run("Alice", 9), make_scored_run("Νίκος", 8)});
    for (const char* confusable_name : {"ALICE", "Аlice", "Al\u200bice", "Ali\u0307ce", "νίκος"})
        EXPECT_EQ(look_up_player(*database, "other", confusable_name).suggestion,
                  std::string(confusable_name) + " 2");
    EXPECT_EQ(look_up_player(*database, compute_sha256("Alice"), "ALICE").suggestion, "");
    store_batch({NameClaim{compute_sha256("Alice"), "Alicia"}, NameClaim{"late", "alicia"}});
    EXPECT_EQ(format_board(), "1 Alicia 9, 2 Νίκος 8");
    EXPECT_EQ(find_player_by_key(*database, "late")->name, "alicia 2");
    EXPECT_EQ(look_up_player(*database, "other", "Alice").suggestion, "");
}

}  // namespace

}  // namespace stampede::server
