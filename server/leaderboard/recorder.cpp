#include "server/leaderboard/recorder.hpp"

#include <map>
#include <optional>
#include <ranges>
#include <set>

#include "common/crypto/crypto.hpp"
#include "common/util/format.hpp"
#include "server/leaderboard/cups.hpp"
#include "server/leaderboard/history.hpp"
#include "server/leaderboard/players.hpp"
#include "server/leaderboard/ratings.hpp"
#include "server/leaderboard/rebuild.hpp"
#include "server/leaderboard/run_removal.hpp"
#include "server/storage/calendar.hpp"

namespace stampede::server {
namespace {

/// A run is recorded when its place is final, which can be this long after its last tick.
constexpr std::chrono::seconds max_recording_delay{5};
/// The place of a Sprinter who left is final only when every rival has passed them, or the race has ended.
constexpr std::chrono::seconds max_leaver_recording_delay{240};

/// Stores the records of one transaction. Each step covers the whole batch in few round trips, since the
/// fleet's other writers are blocked until the commit.
class BatchRecorder {
public:
    BatchRecorder(sql::Database& database, std::span<const DatedRecord> records, BytesView secret)
        : database_(database), records_(records), secret_(secret) {}

    std::vector<Receipt> store_batch() {
        store_name_claims();
        for_each_record<RunRecord>([this](const RunRecord& run, Timestamp timestamp) {
            runs_.push_back({run, timestamp, make_run_facts(run, timestamp)});
        });
        ensure_races();
        resolve_players();
        reject_removed_runs();
        store_runs();
        store_leaders();
        update_levels();
        end_races();
        store_series_wins();
        store_cups(database_, records_);
        rankings_.flush_changes(database_);
        std::vector<Receipt> receipts = make_receipts();
        hide_runs_of_banned_players();
        return receipts;
    }

private:
    struct RaceRow {
        std::string public_id;
        std::int64_t number;
    };

    struct Run {
        const RunRecord& record;
        Timestamp timestamp;
        RunFacts facts;
        Result<std::vector<Board>> boards = get_boards_for_run(facts);
        /// 0 for a filler or a ghost.
        PlayerId player = 0;
        /// The serial key of the race.
        std::int64_t race = 0;
        /// Moderation excludes the run, so only its tombstone is stored.
        bool is_rejected = false;
        bool is_reclassified = false;

        void reject_run() {
            is_rejected = true;
            boards = make_error("the host has removed it");
        }
    };

    struct PlayerRow {
        PlayerId id;
        bool is_banned;
        bool is_hidden;
        bool is_bot;
    };

    template <typename RecordType, typename Visitor>
    void for_each_record(Visitor visitor) const {
        for (const DatedRecord& dated_record : records_) {
            if (const auto* record = std::get_if<RecordType>(&dated_record.record))
                visitor(*record, dated_record.timestamp);
        }
    }

    void store_name_claims() {
        for_each_record<NameClaim>([this](const NameClaim& claim, Timestamp timestamp) {
            const auto existing = find_player_by_key(database_, claim.key);
            if (!existing) {
                // A claim that was spooled before an erasure must not undo it.
                if (load_erasure_times({&claim.key, 1}).front() <= timestamp)
                    ensure_player(database_, claim.key, claim.name, timestamp);
            } else if (existing->name != claim.name && !existing->banned &&
                       !is_name_replaced(database_, existing->id, claim.name)) {
                rename_player(database_, existing->id, claim.name);
            }
        });
    }

    /// For each of `keys`, when its player was last erased; the minimum if never.
    std::vector<Timestamp> load_erasure_times(std::span<const PlayerKey> keys) {
        if (!database_.query_optional<int>("SELECT 1 FROM erased_keys LIMIT 1"))
            return std::vector(keys.size(), Timestamp::min());
        std::vector<sql::Parameters> hashes;
        for (const PlayerKey& key : keys) hashes.push_back({compute_erased_key_hash(to_hex(key))});
        std::vector<Timestamp> times;
        for (const auto& time : database_.query_batch<Timestamp>(
                 "SELECT erased_at FROM erased_keys WHERE key_hash = $1", hashes))
            times.push_back(time.value_or(Timestamp::min()));
        return times;
    }

    /// The minimum for a ban that is older than the log.
    Timestamp load_ban_time(PlayerId player) {
        return database_
            .query_optional<Timestamp>(
                "SELECT at FROM moderation_log WHERE player = $1 AND action = 'ban' ORDER BY id DESC LIMIT 1",
                {player})
            .value_or(Timestamp::min());
    }

    /// Runs that were spooled before a ban join the hidden ones, so that `unban` restores them too.
    void hide_runs_of_banned_players() {
        for (const PlayerId player : players_to_hide_) {
            change_player_runs(database_, {&player, 1}, [&] {
                withdraw_runs(database_, load_all_player_runs(database_, player), player);
            });
        }
    }

    /// Sets each run's `player`, and rejects the run if that player was banned before it ended, or erased
    /// after it began.
    void resolve_players() {
        std::vector<PlayerKey> keys;
        std::vector<sql::Parameters> hex_keys;
        for (const Run& run : runs_) {
            keys.push_back(run.record.key);
            hex_keys.push_back({to_hex(run.record.key)});
        }
        const auto rows = database_.query_batch<PlayerRow>(
            "SELECT id, banned, is_hidden, is_bot FROM players WHERE public_key = $1", hex_keys);
        const std::vector<Timestamp> erasure_times = load_erasure_times(keys);
        for (auto [run, row, erased_at] : std::views::zip(runs_, rows, erasure_times)) {
            if (run.record.key.empty()) continue;
            const std::chrono::seconds duration(run.facts.outcome.ticks / sim::ticks_per_second);
            const bool has_left_sprint = run.facts.course.mode == sim::Mode::sprint &&
                                         run.facts.outcome.status == sim::Status::stopped;
            const Timestamp earliest_start =
                run.timestamp - duration -
                (has_left_sprint ? max_leaver_recording_delay : max_recording_delay);
            if ((row && row->is_banned && load_ban_time(row->id) <= run.timestamp) ||
                earliest_start <= erased_at) {
                run.reject_run();
                continue;
            }
            if (row && row->is_hidden) players_to_hide_.insert(row->id);
            run.player =
                row ? row->id : ensure_player(database_, run.record.key, run.record.name, run.timestamp);
            run.is_reclassified = row && row->is_bot && run.facts.kind == protocol::EntrantKind::person;
            if (!run.is_reclassified) continue;
            run.facts.kind = protocol::EntrantKind::bot;
            run.boards = get_boards_for_run(run.facts);
        }
    }

    /// Rejects a retried run that has been removed since, and a ghost whose original has. Stores the
    /// tombstones.
    void reject_removed_runs() {
        const auto is_removed = [this](const std::string& run_id) {
            return database_.query_optional<int>("SELECT 1 FROM removed_runs WHERE public_id = $1", {run_id})
                .has_value();
        };
        std::vector<sql::Parameters> races;
        for (const std::int64_t race :
             runs_ | std::views::transform(&Run::race) | std::ranges::to<std::set>())
            races.push_back({race});
        for (const auto& race : database_.query_batch<std::int64_t>(
                 "SELECT race FROM removed_runs WHERE race = $1 LIMIT 1", races)) {
            if (race) races_with_removals_.insert(*race);
        }
        for (Run& run : runs_) {
            const RunRecord& record = run.record;
            if ((races_with_removals_.contains(run.race) && is_removed(record.id)) ||
                (!record.source_run_id.empty() && is_removed(record.source_run_id)))
                run.reject_run();
            // A retried batch can hold a run that was stored before its player's ban.
            if (!run.is_rejected || find_run(database_, record.id)) continue;
            database_.execute_statement("INSERT INTO removed_runs VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                                        {record.id, run.race, record.place});
            races_with_removals_.insert(run.race);
        }
    }

    /// Inserts the missing races, and sets each run's `race`.
    void ensure_races() {
        std::map<std::string, std::int64_t> numbers;
        std::vector<sql::Parameters> races;
        std::vector<sql::Parameters> daily_courses;
        for (const Run& run : runs_) {
            if (!numbers.emplace(run.record.race_id, 0).second) continue;
            const RunFacts& facts = run.facts;
            const std::string seed = std::to_string(facts.course.seed);
            races.push_back({run.record.race_id, facts.course.rules_version, facts.course.mode,
                             facts.course.difficulty, seed, facts.seeding});
            if (facts.seeding != Seeding::daily) continue;
            if (const auto day = find_daily_date(secret_, facts.course.seed, facts.day))
                daily_courses.push_back({*day, seed, facts.course.rules_version});
        }
        database_.execute_batch("INSERT INTO daily_courses VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                                daily_courses);
        // The no-op update makes RETURNING include a race that already exists.
        for (
            const std::optional<RaceRow>& row : database_.query_batch<RaceRow>(
                "INSERT INTO races (public_id, rules, mode, difficulty, seed, seeding) VALUES ($1, $2, $3, $4, $5, $6)"
                " ON CONFLICT (public_id) DO UPDATE SET seeding = $6 RETURNING public_id, id",
                races)) {
            numbers[row.value().public_id] = row->number;
        }
        for (Run& run : runs_) run.race = numbers.at(run.record.race_id);
    }

    void store_runs() {
        auto accepted_runs = runs_ | std::views::filter([](const Run& run) { return !run.is_rejected; });
        std::vector<sql::Parameters> rows;
        rows.reserve(runs_.size());
        for (const Run& run : accepted_runs) {
            const RunRecord& record = run.record;
            const sim::Outcome& outcome = run.facts.outcome;
            rows.push_back({record.id, run.race, run.player == 0 ? sql::Value() : run.player,
                            run.player == 0 ? record.name : sql::Value(), run.facts.kind, record.place,
                            run.timestamp, run.facts.day, outcome.status, outcome.ticks, outcome.score,
                            outcome.time_ms, outcome.crashes, sql::Blob{replay::encode_replay(record.replay)},
                            record.source_run_id.empty() ? sql::Value() : record.source_run_id,
                            run.is_reclassified});
        }
        const auto numbers = database_.query_batch<std::int64_t>(
            "INSERT INTO runs (public_id, race, player, name, kind, place, at, day, status, ticks, score, time_ms, crashes, replay,"
            " source_run, is_reclassified) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)"
            " ON CONFLICT (public_id) DO NOTHING RETURNING id",
            rows);
        renumber_places(database_, races_with_removals_);

        std::vector<sql::Parameters> player_ids;
        for (auto next = numbers.begin(); const Run& run : accepted_runs) {
            const std::optional<std::int64_t>& number = *next++;
            if (!number || run.player == 0) continue;
            player_ids.push_back({run.player});
            for (const Board& board : run.boards.value_or(std::vector<Board>()))
                rankings_.offer_result(board, run.player, run.facts.get_result(), *number);
        }
        database_.execute_batch("UPDATE players SET runs = runs + 1 WHERE id = $1", player_ids);
    }

    void store_leaders() {
        std::vector<sql::Parameters> rows;
        for (const Run& run : runs_) {
            if (!run.record.leader_key.empty()) rows.push_back({run.race, to_hex(run.record.leader_key)});
        }
        database_.execute_batch(
            "UPDATE races SET leader = (SELECT id FROM players WHERE public_key = $2) WHERE id = $1", rows);
    }

    void update_levels() {
        std::vector<sql::Parameters> rows;
        for_each_record<LevelChange>([&rows](const LevelChange& change, Timestamp /*timestamp*/) {
            rows.push_back({to_hex(change.key), change.level});
        });
        database_.execute_batch("UPDATE players SET level = $2 WHERE public_key = $1", rows);
    }

    void end_races() {
        std::vector<sql::Parameters> ids;
        for_each_record<RaceEnd>(
            [&ids](const RaceEnd& end, Timestamp /*timestamp*/) { ids.push_back({end.race_id}); });
        const auto ended = database_.query_batch<std::int64_t>(
            "UPDATE races SET ended = 1 WHERE public_id = $1 AND ended = 0 RETURNING id", ids);
        std::vector<QuickRaceEnd> quick_races;
        for_each_record<RaceEnd>(
            [&quick_races, next = ended.begin()](const RaceEnd& end, Timestamp timestamp) mutable {
                const std::optional<std::int64_t>& race = *next++;
                if (race && end.quick) quick_races.push_back({*race, to_local_date(timestamp)});
            });
        rating_updates_ = rate_races(database_, rankings_, quick_races);
    }

    void store_series_wins() {
        std::vector<sql::Parameters> rows;
        for_each_record<SeriesWin>([&rows](const SeriesWin& win, Timestamp timestamp) {
            rows.push_back({win.race_id, to_hex(win.key), win.races, win.points, timestamp});
        });
        database_.execute_batch(
            "INSERT INTO series_wins SELECT races.id, players.id, $3, $4, $5 FROM races, players"
            " WHERE public_id = $1 AND public_key = $2 ON CONFLICT DO NOTHING",
            rows);
    }

    std::vector<Receipt> make_receipts() {
        std::vector<std::pair<Board, PlayerId>> ranked_entries;
        for (const Run& run : runs_) {
            if (run.player != 0 && run.boards) ranked_entries.emplace_back(run.boards->front(), run.player);
        }
        const std::vector<Standing> standings = load_standings(database_, ranked_entries);

        std::vector<Receipt> receipts;
        receipts.reserve(runs_.size() + rating_updates_.size());
        for (auto next = standings.begin(); const Run& run : runs_) {
            if (run.record.key.empty()) continue;
            protocol::RunSaved& saved =
                receipts.emplace_back(Receipt{run.record.key, {.run_id = run.record.id}}).saved;
            if (!run.boards) {
                saved.unranked = run.boards.error();
                continue;
            }
            const sim::CourseSpec& course = run.facts.course;
            saved.board = run.facts.seeding == Seeding::daily
                              ? format_game(course.mode, course.difficulty) + ": daily course"
                              : run.boards->front().get_title();
            saved.rank = next->rank;
            saved.personal_best = (next++)->run_id == saved.run_id;
        }
        receipts.append_range(rating_updates_);
        return receipts;
    }

    sql::Database& database_;
    std::span<const DatedRecord> records_;
    BytesView secret_;
    std::vector<Run> runs_;
    RankingWriter rankings_;
    /// The races of `runs_` that have a tombstone.
    std::set<std::int64_t> races_with_removals_;
    std::set<PlayerId> players_to_hide_;
    std::vector<Receipt> rating_updates_;
};

}  // namespace

std::vector<Receipt> store_records(sql::Database& database, std::span<const DatedRecord> records,
                                   BytesView secret) {
    // A server that started without its database, or a restored backup, has not done this yet.
    rebuild_derived_data(database);
    std::vector<Receipt> receipts;
    database.run_write_transaction(
        [&] { receipts = BatchRecorder(database, records, secret).store_batch(); });
    return receipts;
}

}  // namespace stampede::server
