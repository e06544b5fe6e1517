#include "server/leaderboard/moderation.hpp"

#include <algorithm>
#include <format>
#include <set>
#include <string_view>

#include "server/app/admin.hpp"
#include "server/leaderboard/moderation_log.hpp"
#include "server/leaderboard/player_selector.hpp"
#include "server/leaderboard/timing_analysis.hpp"
#include "server/leaderboard/verification.hpp"
#include "server/model/word_filter.hpp"
#include "server/storage/access.hpp"
#include "server/storage/identity.hpp"
#include "tests/server/store_fixture.hpp"

namespace stampede::server {
namespace {

using testing::HasSubstr;

TEST_F(Store, RemovingARunRestoresTheNextBestOnEveryBoard) {
    const RunRecord removed_run = make_scored_run("Ada", 999);
    store_batch({make_scored_run("Ada", 50), make_scored_run("Bo", 70), removed_run});
    EXPECT_TRUE(remove_run(*database, removed_run.id));
    EXPECT_FALSE(remove_run(*database, removed_run.id));
    EXPECT_EQ(format_board(), "1 Bo 70, 2 Ada 50");
    EXPECT_EQ(format_board(make_survival_board(Board::Week{monday})), "1 Bo 70, 2 Ada 50");
}

TEST_F(Store, RemovingARunDeletesOnlyItsOwnGhosts) {
    const auto make_ghost = [this](const replay::Replay& run) {
        RunRecord ghost = make_run("Ghost", run);
        ghost.key.clear();
        ghost.kind = protocol::EntrantKind::ghost;
        ghost.seeding = Seeding::chosen;
        return ghost;
    };
    const RunRecord ada = make_run("Ada", test::record_autopilot_run({}, 90));
    const RunRecord bo = make_run("Bo", test::record_autopilot_run({}, 20));
    store_batch({ada, bo, make_ghost(ada.replay), make_ghost(test::record_autopilot_run({}, 90, 900)),
                 make_ghost(bo.replay)});
    remove_run(*database, ada.id);
    EXPECT_EQ(load_runs_after(*database, 0, 10).size(), 2);
    erase_player(*database, get_player_id("Bo"));
    EXPECT_THAT(load_runs_after(*database, 0, 10), testing::IsEmpty());
}

TEST_F(Store, ErasingAPlayerDeletesAllOfTheirRows) {
    store_race({"Ada", "Bo"});
    erase_player(*database, get_player_id("Ada"));
    EXPECT_EQ(format_board(), "1 Bo 99");
    EXPECT_EQ(format_board({Board::SkillRating{}}), "");
    EXPECT_EQ(load_runs_after(*database, 0, 10).size(), 1);
    EXPECT_EQ(database->query_row<std::int64_t>("SELECT COUNT(DISTINCT player) FROM name_suffixes"), 1);
    EXPECT_FALSE(find_player_by_name(*database, "Ada"));
}

TEST_F(Store, ErasingABannedPlayerKeepsTheBan) {
    store_race({"Ada", "Bo"});
    ban_player(*database, get_player_id("Ada"), BanScope::keep_runs);
    erase_player(*database, get_player_id("Ada"));
    EXPECT_EQ(format_board(), "1 Bo 99");
    EXPECT_FALSE(find_player_by_name(*database, "Ada"));
    EXPECT_THAT(load_banned_keys(*database), testing::ElementsAre(compute_sha256("Ada")));
}

TEST_F(Store, RunsCanBeTransferredToANewKeyAndANameReleased) {
    store_batch({make_scored_run("Ada", 50), make_scored_run("Ada again", 70), make_scored_run("Rude", 60)});
    transfer_player(*database, get_player_id("Ada"), get_player_id("Ada again"));
    EXPECT_EQ(find_player_by_key(*database, compute_sha256("Ada again"))->run_count, 2);
    EXPECT_FALSE(find_player_by_key(*database, compute_sha256("Ada")));
    EXPECT_EQ(release_name(*database, get_player_id("Rude")), "Player 3");
    EXPECT_EQ(format_board(), "1 Ada 70, 2 Player 3 60");
}

TEST_F(Store, ATransferNeverLiftsABan) {
    store_batch({make_scored_run("Ada", 50), make_scored_run("Banned", 70)});
    ban_player(*database, get_player_id("Banned"), BanScope::keep_runs);
    EXPECT_THROW(transfer_player(*database, get_player_id("Ada"), get_player_id("Banned")), sql::Error);
    EXPECT_THROW(transfer_player(*database, get_player_id("Banned"), get_player_id("Ada")), sql::Error);
    EXPECT_THAT(load_banned_keys(*database), testing::ElementsAre(compute_sha256("Banned")));
    EXPECT_EQ(format_board(), "1 Banned 70, 2 Ada 50");
}

TEST_F(Store, PlacesAndRatingsFollowARemovedRun) {
    store_race({"Cheat", "Ada", "Bo"});
    remove_run(*database, "run1");
    EXPECT_EQ(format_places("quick0"), "1 Ada, 2 Bo");
    EXPECT_EQ(format_board({Board::SkillRating{}}), "1 Ada 1034, 2 Bo 982");
}

TEST_F(Store, ABanHidesEverythingAndAnUnbanRestoresIt) {
    store_race({"Ada", "Rude", "Bo"});
    const auto format_state = [this] {
        return format_places("quick0") + " | " + format_board() + " | " +
               format_board({Board::SkillRating{}});
    };
    const std::string original_state = format_state();
    ban_player(*database, get_player_id("Rude"));
    EXPECT_EQ(format_state(), "1 Ada, 2 Bo | 1 Ada 100, 2 Bo 98 | 1 Ada 1034, 2 Bo 982");

    back_up_database(*database, temporary_directory / "backup.db");
    database = sql::open_database(create_database());
    migrate_schema(*database, temporary_directory / "unused");
    copy_database(*sql::open_database(temporary_directory / "backup.db"), *database);
    unban_player(*database, get_player_id("Rude"));
    EXPECT_EQ(format_state(), original_state);
    EXPECT_EQ(load_moderation_log(*database, 5).at(1).action, "ban");
}

TEST_F(Store, ARunThatWasSpooledBeforeABanIsHiddenAndNotLost) {
    store_batch({make_scored_run("Rude", 10)}, wednesday - 1h);
    ban_player(*database, get_player_id("Rude"));
    database->execute_statement("UPDATE moderation_log SET at = $1", {wednesday});
    store_batch({make_scored_run("Rude", 50)}, wednesday - 1min);
    EXPECT_EQ(format_board(), "");
    unban_player(*database, get_player_id("Rude"));
    EXPECT_EQ(format_board(), "1 Rude 50");
}

TEST_F(Store, ATransferFromAMarkedBotMarksAllTheRuns) {
    store_batch({make_scored_run("Ada", 50), make_scored_run("Script", 70)});
    set_bot_flag(*database, get_player_id("Script"), true);
    transfer_player(*database, get_player_id("Ada"), get_player_id("Script"));
    EXPECT_EQ(format_board(), "");
}

TEST_F(Store, ARunInProgressDuringABanOrAnErasureIsNotStored) {
    store_batch({make_scored_run("Banned", 1), make_scored_run("Erased", 1)}, wednesday - 1h);
    ban_player(*database, get_player_id("Banned"));
    database->execute_statement("UPDATE moderation_log SET at = $1", {wednesday});
    erase_player(*database, get_player_id("Erased"), wednesday);
    // The runner-up is stored first, as in Survival.
    int place = 3;
    for (const char* name : {"Ada", "Banned", "Erased"}) {
        RunRecord run = make_scored_run(name, 100 - place);
        run.race_id = "live";
        run.place = place--;
        run.replay.keys.append({}, 60 * sim::ticks_per_second - 1);
        run.replay.outcome.ticks = run.replay.keys.get_length();
        store_batch({run}, wednesday + 30s);
    }
    store_batch({NameClaim{compute_sha256("Erased"), "Erased"}}, wednesday - 1min);
    EXPECT_EQ(format_board(), "1 Ada 97");
    EXPECT_EQ(format_places("live"), "1 Ada");
    EXPECT_FALSE(find_player_by_name(*database, "Erased"));
    EXPECT_EQ(store_batch({make_scored_run("Erased", 5)}, wednesday + 1min).rank, 2);
}

TEST_F(Store, NeitherARetryNorAGhostStoresARemovedRunAgain) {
    const RunRecord original = make_scored_run("Ada", 90);
    store_batch({original});
    remove_run(*database, original.id);
    RunRecord ghost = make_run("Ghost", original.replay);
    ghost.key.clear();
    ghost.kind = protocol::EntrantKind::ghost;
    ghost.source_run_id = original.id;
    RunRecord rival = make_scored_run("Bo", 70);
    rival.race_id = ghost.race_id;
    rival.place = 2;
    store_batch({original, ghost, rival});
    EXPECT_EQ(load_runs_after(*database, 0, 10).size(), 1);
    EXPECT_EQ(format_places(ghost.race_id), "1 Bo");
}

TEST_F(Store, AnySequenceOfModerationGivesTheResultsOfTheRemainingRunsAlone) {
    struct Race {
        Timestamp timestamp;
        std::vector<RunRecord> runs;
    };
    sim::Random random(7);
    std::vector<Race> races;
    std::set<std::string> removed_runs;
    std::set<std::string> banned_names;
    std::set<std::string> bot_names;
    const std::vector<std::string> names{"Ada", "Bo", "Cy", "Di", "Ed"};
    const auto store_quick_race = [this](const Race& race) {
        std::vector<Record> records(race.runs.begin(), race.runs.end());
        if (!records.empty()) records.emplace_back(RaceEnd{race.runs[0].race_id, true});
        store_batch(records, race.timestamp);
    };
    const auto assign_places = [](Race& race) {
        for (RunRecord& run : race.runs) {
            run.place = 1 + static_cast<int>(std::ranges::count_if(race.runs, [&](const RunRecord& rival) {
                            return rival.replay.outcome.score > run.replay.outcome.score;
                        }));
        }
    };
    const auto format_state = [&] {
        std::string state =
            format_board() + format_board({{}, sim::Mode::survival, sim::Difficulty::standard, true});
        for (std::size_t index = 0; index < races.size(); ++index)
            state += '\n' + format_places(std::format("r{}", index));
        for (const std::string& name : names) {
            const auto entry = Ranking(*database, {Board::SkillRating{}})
                                   .find_entry(get_player_id(name))
                                   .value_or(BoardEntry{});
            state += std::format("\n{} {} {}", name, entry.rank, entry.value);
        }
        return state;
    };

    for (const std::string& name : names) store_batch({NameClaim{compute_sha256(name), name}});
    for (int step = 0; step < 40; ++step) {
        Race race{wednesday + step / 12 * one_day};
        for (const std::string& name : names) {
            if (random.draw_chance(1, 4)) continue;
            race.runs.push_back(make_scored_run(name, step + random.draw_between(1, 4)));
            race.runs.back().race_id = std::format("r{}", step);
            if (banned_names.contains(name)) removed_runs.insert(race.runs.back().id);
        }
        assign_places(race);
        // Every ban so far precedes this race.
        database->execute_statement("UPDATE moderation_log SET at = $1", {race.timestamp});
        store_quick_race(races.emplace_back(race));

        // The first two players are never banned or moved, so that some races stay rated.
        const std::string& name = names[2 + random.draw_u64() % 3];
        const auto toggle_name = [&name](std::set<std::string>& members) {
            return members.erase(name) == 0 && members.insert(name).second;
        };
        switch (random.draw_between(0, 3)) {
            case 0:
                toggle_name(banned_names) ? ban_player(*database, get_player_id(name))
                                          : unban_player(*database, get_player_id(name));
                break;
            case 1: set_bot_flag(*database, get_player_id(name), toggle_name(bot_names)); break;
            default:
                if (const std::string id = std::format("run{}", random.draw_between(1, 3 * step + 1));
                    remove_run(*database, id))
                    removed_runs.insert(id);
        }
    }
    const std::string actual = format_state();

    database = sql::open_database(create_database());
    migrate_schema(*database, temporary_directory / "unused");
    for (const std::string& name : names) store_batch({NameClaim{compute_sha256(name), name}});
    for (Race& race : races) {
        std::erase_if(race.runs, [&](const RunRecord& run) {
            return removed_runs.contains(run.id) || banned_names.contains(run.name);
        });
        for (RunRecord& run : race.runs) {
            if (bot_names.contains(run.name)) run.kind = protocol::EntrantKind::bot;
        }
        assign_places(race);
        store_quick_race(race);
    }
    EXPECT_GT(Ranking(*database, {Board::SkillRating{}}).size(), 1);
    EXPECT_EQ(actual, format_state());
}

TEST_F(Store, AReplacedNameIsNotTakenBackAtTheNextLogin) {
    store_batch({make_scored_run("Ada", 50), make_scored_run("Temp", 70), make_scored_run("Rude", 60)});
    transfer_player(*database, get_player_id("Ada"), get_player_id("Temp"));
    EXPECT_THROW(replace_name(*database, get_player_id("Rude"), "ADA"), sql::Error);
    EXPECT_EQ(replace_name(*database, get_player_id("Rude"), "Kind"), "Kind");
    for (const auto& [old_name, new_name] : {std::pair("Temp", "Ada"), {"Rude", "Kind"}}) {
        const auto lookup = look_up_player(*database, compute_sha256(old_name), old_name);
        EXPECT_TRUE(lookup.is_name_replaced);
        EXPECT_EQ(lookup.name, new_name);
        store_batch({NameClaim{compute_sha256(old_name), old_name}});
    }
    EXPECT_EQ(format_board(), "1 Ada 70, 2 Kind 60");
    EXPECT_EQ(look_up_player(*database, compute_sha256("Ada"), "Ada").suggestion, "Ada 2");
}

TEST_F(Store, ASelectorNamesExactlyOnePlayer) {
    store_batch({make_scored_run("Al-1", 5), make_scored_run("Bo", 5), make_scored_run("2", 5)});
    const auto select_name = [this](const std::string& selector) {
        const auto player = select_player(*database, selector);
        return player ? player->name : player.error();
    };
    for (const std::string& selector : std::vector<std::string>{
             "al-1", "1", "id:1", "name:Al-1", "https://example.org/players/1?before=9",
             "example.org:7465/runs/run1", "key:" + format_key_prefix(compute_sha256("Al-1"))})
        EXPECT_EQ(select_name(selector), "Al-1") << selector;
    EXPECT_EQ(select_name("AI-l"), "no player is called 'AI-l'; 'Al-1' only looks like it, and is id:1");
    EXPECT_THAT(select_name("2"), HasSubstr("give one of those ids"));
    EXPECT_EQ(select_name("id:2"), "Bo");
    EXPECT_EQ(select_name("name:2"), "2");
    EXPECT_THAT(select_name("key:"), HasSubstr("more than one"));
}

TEST_F(Store, ARestoreDoesNotReuseAnErasedPlayersId) {
    store_batch({make_scored_run("Ada", 5), make_scored_run("Erased", 5)});
    erase_player(*database, 2);
    back_up_database(*database, temporary_directory / "backup.db");
    database = sql::open_database(create_database());
    migrate_schema(*database, temporary_directory / "unused");
    copy_database(*sql::open_database(temporary_directory / "backup.db"), *database);
    store_batch({make_scored_run("New", 5)});
    EXPECT_EQ(get_player_id("New"), 3);
}

TEST_F(Store, TheMigrationKeepsNamesThatNowCountAsOneAndClosesGapsInPlaces) {
    database = sql::open_database(create_database());
    apply_migrations(*database, get_migrations().first(1));
    database->execute_script(
        "INSERT INTO players (public_key, name, folded_name, name_looks, joined_at, level) VALUES"
        " ('61', 'Mi\u0307a', 'mi\u0307a', 'rnl\u0307a', 0, 30), ('62', 'Mia', 'mia', 'rnla', 0, 30);"
        "INSERT INTO races (public_id, rules, mode, difficulty, seed, seeding, ended) VALUES ('old', 1, 1, 1, '5', 1, 1);"
        "INSERT INTO runs (public_id, race, player, kind, place, at, day, status, ticks, score, time_ms, crashes, replay) VALUES"
        " ('a', 1, 1, 0, 3, 0, '2026-01-01', 2, 1, 9, 0, 1, 'x'), ('b', 1, 2, 0, 5, 0, '2026-01-01', 2, 1, 8, 0, 1, 'x')");
    database->execute_statement("UPDATE runs SET replay = $1",
                                {sql::Blob{replay::encode_replay(make_scored_run("", 9).replay)}});
    migrate_schema(*database, temporary_directory / "backups");
    rebuild_derived_data(*database);
    EXPECT_EQ(format_places("old"), "1 Mi\u0307a, 2 Mia");
    EXPECT_EQ(look_up_player(*database, "a", "Mi\u0307a").suggestion, "");
    EXPECT_EQ(look_up_player(*database, "b", "Mia").suggestion, "");
    EXPECT_NE(look_up_player(*database, "c", "Mı\u0307a").suggestion, "");
}

TEST(WordFilter, MatchesWholeWordsInAnyDisguiseAndPartsOnlyWithAWildcard) {
    WordFilter filter;
    filter.set_patterns({"toad", "*slug*", "newt*", "ばか"});
    for (const char* text : {"toad", "you TOAD!", "BigToad99", "t.o a-d", "t0ad", "töad", "tоad",
                             "to\u200bad", "xxslugxx", "newts", "おまえばかだ"})
        EXPECT_TRUE(filter.matches_text(text)) << text;
    for (const char* text : {"toadstool", "go to a dance", "his luggage", "renewt", "new to this", ""})
        EXPECT_FALSE(filter.matches_text(text)) << text;
    filter.set_patterns({"shed", "stop"});
    EXPECT_FALSE(filter.matches_text("she’d say it's top"));
    EXPECT_TRUE(filter.matches_text("the shed's door"));
    for (const char* pattern : {"", "**", "a*b", "a\nb"})
        EXPECT_FALSE(parse_word_pattern(pattern)) << pattern;
}

TEST_F(Store, BlockedWordsAreInTheAccessRulesAndTheirCache) {
    block_word(*database, "toad");
    block_word(*database, "two words");
    EXPECT_TRUE(unblock_word(*database, "toad"));
    EXPECT_FALSE(unblock_word(*database, "toad"));
    ASSERT_TRUE(write_access_cache(temporary_directory.get_path(), load_access_rules(*database)));
    EXPECT_THAT(read_access_cache(temporary_directory.get_path()).value().blocked_words,
                testing::ElementsAre("two words"));
}

TEST(TimingAnalysis, SeparatesExactTimingFromThatWithHumanVariation) {
    int exact_count = 0;
    int varied_count = 0;
    for (std::uint64_t seed = 1; seed <= 50; ++seed) {
        exact_count +=
            measure_timing(test::record_autopilot_run({.seed = seed}, sim::max_skill)).is_suspect() ? 1 : 0;
        // A standard deviation of 20 ms.
        const sim::PlayStyle varied{.margin_ticks = 6, .jitter_tenths = 12};
        varied_count +=
            measure_timing(test::record_autopilot_run({.seed = seed}, varied)).is_suspect() ? 1 : 0;
    }
    EXPECT_GE(exact_count, 45);
    EXPECT_EQ(varied_count, 0);
}

TEST_F(Store, ASuspectStaysOnThePeoplesBoardUntilTheHostMovesThem) {
    store_batch({make_run("Posing", test::record_autopilot_run({.seed = 1}, sim::max_skill)),
                 make_run("Ada", test::record_autopilot_run({.seed = 1}, 70))});
    const auto suspects = find_suspect_runs(load_prominent_runs(*database));
    ASSERT_EQ(suspects.size(), 1);
    EXPECT_EQ(suspects[0].run.name, "Posing");
    EXPECT_THAT(format_board({}), testing::StartsWith("1 Posing"));
    set_bot_flag(*database, suspects[0].run.player, true);
    EXPECT_THAT(format_board({}), testing::StartsWith("1 Ada"));
    EXPECT_EQ(store_batch({make_scored_run("Posing", 5)}).board, "Survival, standard, bots: all time");
}

TEST_F(Store, VerificationDetectsAModifiedResult) {
    store_batch({make_run("Honest", test::record_autopilot_run({}, 50)),
                 make_run("Edited", test::record_autopilot_run({}, 50)), make_scored_run("Invented", 9999)});
    database->execute_statement("UPDATE runs SET time_ms = 1 WHERE public_id = 'run2'");
    const VerificationReport report = verify_runs(*database);
    EXPECT_EQ(report.run_count, 3);
    EXPECT_THAT(report.failures, testing::ElementsAre(HasSubstr("run2"), HasSubstr("run3")));
}

TEST_F(Store, TheBanCommandsUpdateTheCacheOfAStoppedServer) {
    if (!sql::is_postgres(location)) GTEST_SKIP() << "only PostgreSQL has an access cache";
    store_batch({make_scored_run("Ada", 50)});
    const Options options{.data_directory = temporary_directory.get_path(), .database = location};
    open_identity(options.get_storage_location(), CreatePolicy::always);
    const auto run_and_read_cached_bans = [&](std::string_view name) {
        run_admin_command(*std::ranges::find(get_admin_commands(), name, &AdminCommand::name), options,
                          {.values = {"Ada"}, .is_confirmed = true});
        return read_access_cache(options.data_directory).value().banned_keys;
    };
    EXPECT_THAT(run_and_read_cached_bans("ban"), testing::ElementsAre(compute_sha256("Ada")));
    EXPECT_THAT(run_and_read_cached_bans("unban"), testing::IsEmpty());
}

}  // namespace
}  // namespace stampede::server
