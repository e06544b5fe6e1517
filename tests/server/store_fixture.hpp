#pragma once

#include <chrono>
#include <filesystem>
#include <format>
#include <functional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "common/io/platform.hpp"
#include "server/leaderboard/history.hpp"
#include "server/leaderboard/players.hpp"
#include "server/leaderboard/ratings.hpp"
#include "server/leaderboard/rebuild.hpp"
#include "server/leaderboard/recorder.hpp"
#include "server/storage/backup.hpp"
#include "server/storage/calendar.hpp"
#include "server/storage/database_setup.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/temporary_directory.hpp"

namespace stampede::server {

inline std::string get_exception_message(const std::function<void()>& operation) {
    try {
        operation();
    } catch (const std::exception& error) {
        return error.what();
    }
    return "no exception";
}

/// An empty database: PostgreSQL if STAMPEDE_TEST_POSTGRES gives a server's URL, and otherwise SQLite.
class Store : public testing::Test {
protected:
    static constexpr Date monday = 2026y / 3 / 2;
    static constexpr std::chrono::days one_day{1};
    /// Noon in UTC, so that the local date is in the week of `monday` in every time zone.
    static constexpr Timestamp wednesday = monday + 2 * one_day + 12h;
    static constexpr const char* secret = "secret";

    Store() { migrate_schema(*database, temporary_directory / "backups"); }

    std::string create_database() {
        const std::string name = "t" + to_hex(generate_random_bytes(6));
        const auto server = platform::get_environment_variable("STAMPEDE_TEST_POSTGRES");
        if (!server) {
            sql::create_sqlite(temporary_directory / name);
            return temporary_directory / name;
        }
        sql::open_database(*server + "/postgres")->execute_script("CREATE DATABASE " + name);
        return *server + "/" + name;
    }

    /// Fills `database` with what release 1.0 stored, upgraded to the current schema.
    void load_release_1_data() {
        std::filesystem::copy(STAMPEDE_TEST_DATA "/release-1.0/sqlite/stampede.db",
                              temporary_directory / "released.db");
        const auto released = sql::open_database(temporary_directory / "released.db");
        migrate_schema(*released, temporary_directory / "unused");
        copy_database(*released, *database);
        rebuild_derived_data(*database);
    }

    /// A Survival run with this score, which would not verify.
    RunRecord make_scored_run(const std::string& name, int score) {
        RunRecord run = make_run(name, {.course = {sim::Mode::survival, sim::Difficulty::standard, 5},
                                        .outcome = {sim::Status::crashed, 1, score}});
        run.replay.keys.append({.jump = true});
        return run;
    }

    RunRecord make_run(const std::string& name, replay::Replay replay) {
        const std::string number = std::to_string(++run_count_);
        return {.id = "run" + number,
                .race_id = "race" + number,
                .key = compute_sha256(name),
                .name = name,
                .place = 1,
                .replay = std::move(replay)};
    }

    /// Returns the last run's receipt.
    protocol::RunSaved store_batch(const std::vector<Record>& records, Timestamp timestamp = wednesday) {
        std::vector<DatedRecord> dated_records;
        dated_records.reserve(records.size());
        for (const Record& record : records) dated_records.push_back({timestamp, record});
        auto receipts = store_records(*database, dated_records, secret);
        std::erase_if(receipts, [](const Receipt& receipt) { return receipt.is_rating_update; });
        return receipts.empty() ? protocol::RunSaved{} : receipts.back().saved;
    }

    /// Stores a quick race, whose runners' places are in the order given.
    void store_race(const std::vector<std::string>& names, Timestamp timestamp = wednesday,
                    bool quick = true) {
        std::vector<Record> records;
        const std::string race = "quick" + std::to_string(run_count_);
        for (const std::string& name : names) {
            RunRecord run = make_scored_run(name, 100 - static_cast<int>(records.size()));
            run.race_id = race;
            run.place = static_cast<int>(records.size()) + 1;
            if (name.starts_with("Bot")) run.kind = protocol::EntrantKind::bot;
            records.emplace_back(run);
        }
        records.emplace_back(RaceEnd{race, quick});
        store_batch(records, timestamp);
    }

    static Board make_survival_board(Board::Period period = {}) { return {period, sim::Mode::survival}; }

    /// "1 Ada 90, 2 Bo 80"
    static std::string format_entries(const std::vector<BoardEntry>& entries) {
        std::string text;
        for (const BoardEntry& entry : entries)
            text += std::format("{}{} {} {}", text.empty() ? "" : ", ", entry.rank, entry.name, entry.value);
        return text;
    }

    std::string format_board(const Board& board = make_survival_board()) {
        return format_entries(Ranking(*database, board).load_after({}, 100));
    }
    /// "1 Ada, 2 Bo"
    std::string format_places(const std::string& race_id) {
        std::string text;
        for (const StoredRun& run : load_race_runs(*database, race_id))
            text += std::format("{}{} {}", text.empty() ? "" : ", ", run.place, run.name);
        return text;
    }
    PlayerId get_player_id(const std::string& name) {
        return find_player_by_name(*database, name).value().id;
    }

    test::TemporaryDirectory temporary_directory;
    std::string location = create_database();
    std::unique_ptr<sql::Database> database = sql::open_database(location);

private:
    int run_count_ = 0;
};

}  // namespace stampede::server
