#include "server/leaderboard/cups.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "common/util/hash.hpp"
#include "common/util/text.hpp"
#include "server/leaderboard/cup_standings.hpp"

namespace stampede::server {
namespace {

struct CupRow {
    std::int64_t number;
    std::int64_t revision;
    std::string code;
    sql::Blob settings;
    std::string organiser;
    CupStatus status;
    bool is_locked;
    bool is_paused;
    Timestamp created_at;
    Timestamp changed_at;
    Timestamp saved_at;
};

struct CupEntrantRow {
    std::string key;
    bool is_removed;
};

struct CupRunRow {
    std::string race_id;
    PlayerId player;
    std::string key;
    std::string name;
    int place;
    std::string run_id;
};

Bytes decode_stored_key(const std::string& hex_key) {
    return parse_hex(hex_key).value_or(Bytes());
}

/// Deletes the cups in which no race has counted, once they can no longer be resumed.
void delete_expired_cups(sql::Database& database, Timestamp now) {
    for (
        const char* statement :
        {"DELETE FROM cup_races WHERE cup IN (SELECT id FROM cups WHERE race_count = 0 AND saved_at < $1)",
         "DELETE FROM cup_entrants WHERE cup IN (SELECT id FROM cups WHERE race_count = 0 AND saved_at < $1)",
         "DELETE FROM cups WHERE race_count = 0 AND saved_at < $1"})
        database.execute_statement(statement, {Timestamp(now - cup_resume_window)});
}

void store_cup(sql::Database& database, const CupRecord& cup, Timestamp timestamp) {
    const auto race_count = std::ranges::count(cup.races, false, &CupRecord::Race::is_voided);
    if (race_count == 0) delete_expired_cups(database, timestamp);
    const auto number = database.query_optional<std::int64_t>(
        "INSERT INTO cups (public_id, revision, code, settings, organiser, status, is_locked, is_paused, race_count,"
        " created_at, changed_at, saved_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $10, $10)"
        " ON CONFLICT (public_id) DO UPDATE SET revision = $2, settings = $4, organiser = $5, status = $6,"
        " is_locked = $7, is_paused = $8, race_count = $9, saved_at = $10,"
        " changed_at = CASE WHEN cups.status = $6 AND cups.race_count = $9 THEN cups.changed_at ELSE $10 END"
        " WHERE cups.revision < $2 RETURNING id",
        {cup.id, cup.revision, cup.code, sql::Blob{protocol::encode_settings(cup.settings)},
         to_hex(cup.organiser), cup.status, cup.is_locked, cup.is_paused, race_count, timestamp});
    if (!number) return;

    std::vector<sql::Parameters> races;
    races.reserve(cup.races.size());
    for (const CupRecord::Race& race : cup.races)
        races.push_back({*number, races.size(), race.race_id, race.advance_count, race.is_voided});
    database.execute_statement("DELETE FROM cup_races WHERE cup = $1", {*number});
    database.execute_batch("INSERT INTO cup_races VALUES ($1, $2, $3, $4, $5)", races);

    std::vector<sql::Parameters> entrants;
    entrants.reserve(cup.entrants.size());
    for (const CupRecord::Entrant& entrant : cup.entrants)
        entrants.push_back({*number, to_hex(entrant.key), entrant.is_removed});
    database.execute_batch(
        "INSERT INTO cup_entrants SELECT $1, id, $3 FROM players WHERE public_key = $2"
        " ON CONFLICT (cup, player) DO UPDATE SET is_removed = $3",
        entrants);
}

std::optional<CupRow> find_cup_row(sql::Database& database, const std::string& id) {
    return database.query_optional<CupRow>(
        "SELECT id, revision, code, settings, organiser, status, is_locked, is_paused, created_at, changed_at,"
        " saved_at FROM cups WHERE public_id = $1",
        {id});
}

CupRecord load_cup_record(sql::Database& database, const std::string& id, const CupRow& row) {
    const auto settings = protocol::decode_settings(row.settings.bytes);
    if (!settings || !settings->cup) throw sql::Error("the settings of cup " + id + " cannot be read");
    CupRecord record{id,         row.revision,  row.code,     *settings, decode_stored_key(row.organiser),
                     row.status, row.is_locked, row.is_paused};
    record.races = database.query_rows<CupRecord::Race>(
        "SELECT race_id, advance_count, is_voided FROM cup_races WHERE cup = $1 ORDER BY ordinal",
        {row.number});
    for (const CupEntrantRow& entrant : database.query_rows<CupEntrantRow>(
             "SELECT p.public_key, e.is_removed FROM cup_entrants e JOIN players p ON p.id = e.player"
             " WHERE e.cup = $1 ORDER BY e.player",
             {row.number}))
        record.entrants.push_back({decode_stored_key(entrant.key), entrant.is_removed});
    return record;
}

std::vector<CupRound> load_cup_rounds(sql::Database& database, const CupRecord& record, std::int64_t number) {
    std::map<std::string, std::vector<CupRun>> runs_by_race;
    // A Survival winner has no run until the race has ended, and is ahead of all who have one.
    for (
        CupRunRow& run : database.query_rows<CupRunRow>(
            "SELECT * FROM (SELECT c.race_id, p.id AS player, p.public_key, p.name, r.place, r.public_id"
            " FROM cup_races c JOIN races a ON a.public_id = c.race_id JOIN runs r ON r.race = a.id"
            " JOIN players p ON p.id = r.player WHERE c.cup = $1 AND c.is_voided = 0"
            " UNION ALL SELECT c.race_id, p.id, p.public_key, p.name, 0, ''"
            " FROM cup_races c JOIN races a ON a.public_id = c.race_id JOIN players p ON p.id = a.leader"
            " WHERE c.cup = $1 AND c.is_voided = 0 AND a.ended = 0 AND p.is_hidden = 0) AS results"
            " WHERE player NOT IN (SELECT e.player FROM cup_entrants e WHERE e.cup = $1 AND e.is_removed = 1)",
            {number})) {
        runs_by_race[run.race_id].push_back(
            {run.player, decode_stored_key(run.key), std::move(run.name), run.place, std::move(run.run_id)});
    }
    std::vector<CupRound> rounds;
    for (const CupRecord::Race& race : record.races) {
        if (!race.is_voided) rounds.push_back({race.advance_count, std::move(runs_by_race[race.race_id])});
    }
    return rounds;
}

}  // namespace

void store_cups(sql::Database& database, std::span<const DatedRecord> records) {
    std::map<std::string, std::int64_t> latest_revisions;
    for (const DatedRecord& dated_record : records) {
        if (const auto* cup = std::get_if<CupRecord>(&dated_record.record))
            latest_revisions[cup->id] = std::max(latest_revisions[cup->id], cup->revision);
    }
    for (const auto& [timestamp, record] : records) {
        const auto* cup = std::get_if<CupRecord>(&record);
        if (cup != nullptr && cup->revision == latest_revisions.at(cup->id))
            store_cup(database, *cup, timestamp);
    }
}

std::optional<StoredCup> find_cup(sql::Database& database, std::string_view id, Timestamp now) {
    using Phase = protocol::CupState::Phase;
    if (!is_sanitised(id)) return std::nullopt;
    const auto row = find_cup_row(database, std::string(id));
    if (!row) return std::nullopt;
    StoredCup cup{load_cup_record(database, std::string(id), *row), row->created_at, row->changed_at,
                  Phase::unfinished};
    const std::vector<CupRound> rounds = load_cup_rounds(database, cup.record, row->number);
    cup.table = {cup.record.id, row->revision,
                 compute_cup_standings(cup.record.settings.cup->format, rounds)};
    if (row->status == CupStatus::finished) cup.phase = Phase::finished;
    if (row->status == CupStatus::open && now - row->saved_at < 3 * cup_heartbeat_interval)
        cup.phase = rounds.empty() ? Phase::entry : Phase::running;
    return cup;
}

std::optional<CupRecord> find_resumable_cup(sql::Database& database, const std::string& code, Timestamp now) {
    const auto id = database.query_optional<std::string>(
        "SELECT public_id FROM cups WHERE code = $1 ORDER BY id DESC LIMIT 1", {code});
    const auto row = id ? find_cup_row(database, *id) : std::nullopt;
    if (!row || row->status == CupStatus::finished || row->status == CupStatus::cancelled ||
        now - row->saved_at > cup_resume_window)
        return std::nullopt;
    return load_cup_record(database, *id, *row);
}

std::vector<std::string> load_recent_cup_ids(sql::Database& database, int limit) {
    return database.query_rows<std::string>(
        "SELECT public_id FROM cups WHERE race_count > 0 ORDER BY id DESC LIMIT $1", {limit});
}

std::vector<std::string> load_finished_cup_ids(sql::Database& database, int limit) {
    static_assert(std::to_underlying(CupStatus::finished) == 1);
    return database.query_rows<std::string>(
        "SELECT public_id FROM cups WHERE race_count > 0 AND status = 1 ORDER BY id DESC LIMIT $1", {limit});
}

std::vector<std::string> load_player_cup_ids(sql::Database& database, PlayerId player, int limit) {
    return database.query_rows<std::string>(
        "SELECT c.public_id FROM cup_entrants e JOIN cups c ON c.id = e.cup"
        " WHERE e.player = $1 AND e.is_removed = 0 AND c.race_count > 0 ORDER BY e.cup DESC LIMIT $2",
        {player, limit});
}

}  // namespace stampede::server
