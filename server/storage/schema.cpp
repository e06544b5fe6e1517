#include "server/storage/schema.hpp"

#include <array>
#include <ranges>
#include <set>

#include <boost/algorithm/string/replace.hpp>

#include "common/util/text.hpp"
#include "server/storage/settings_table.hpp"

namespace stampede::server {
namespace {

// Times are Unix seconds. Enums are stored as their numbers in proto/.
constexpr std::string_view first_schema = R"(
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE players (
    id {serial_key},
    public_key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    folded_name {binary_text} NOT NULL UNIQUE,
    name_looks {binary_text} NOT NULL UNIQUE,
    joined_at BIGINT NOT NULL,
    level INTEGER NOT NULL,
    banned INTEGER NOT NULL DEFAULT 0,
    runs BIGINT NOT NULL DEFAULT 0);
CREATE INDEX banned_players ON players (public_key) WHERE banned = 1;

-- Each suffix of a name that starts at a word, case-folded, for prefix searches.
CREATE TABLE name_words (
    words {binary_text} NOT NULL, player BIGINT NOT NULL, PRIMARY KEY (words, player)) {clustered};
CREATE INDEX name_words_by_player ON name_words (player, words);

CREATE TABLE races (
    id {serial_key},
    public_id TEXT NOT NULL UNIQUE,
    rules INTEGER NOT NULL,
    mode INTEGER NOT NULL,
    difficulty INTEGER NOT NULL,
    seed TEXT NOT NULL,
    seeding INTEGER NOT NULL,
    ended INTEGER NOT NULL DEFAULT 0);
CREATE INDEX races_by_chosen_seed ON races (seed) WHERE seeding = 1;

-- A filler or ghost has a name instead of a player. `day` is the date in the server's time zone.
CREATE TABLE runs (
    id {serial_key},
    public_id TEXT NOT NULL UNIQUE,
    race BIGINT NOT NULL,
    player BIGINT,
    name TEXT,
    kind INTEGER NOT NULL,
    place INTEGER NOT NULL,
    at BIGINT NOT NULL,
    day TEXT NOT NULL,
    status INTEGER NOT NULL,
    ticks INTEGER NOT NULL,
    score INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    crashes INTEGER NOT NULL,
    replay {blob} NOT NULL);
CREATE INDEX runs_by_race ON runs (race);
CREATE INDEX runs_by_player ON runs (player, id) WHERE player IS NOT NULL;

CREATE TABLE boards (id {serial_key}, name {binary_text} NOT NULL UNIQUE);

-- Each player's best on each board. `merit` is the sort key: lower is better, and ties are ordered by run.
CREATE TABLE bests (
    board BIGINT NOT NULL, player BIGINT NOT NULL, merit INTEGER NOT NULL, run BIGINT NOT NULL,
    PRIMARY KEY (board, player)) {clustered};
CREATE INDEX bests_in_order ON bests (board, merit, run);

-- A histogram of `bests`: by merit (coarse = 0), and by bucket of merits (coarse = 1).
CREATE TABLE tallies (
    board BIGINT NOT NULL, coarse INTEGER NOT NULL, merit INTEGER NOT NULL, entries BIGINT NOT NULL,
    PRIMARY KEY (board, coarse, merit)) {clustered};

CREATE TABLE ratings (
    player BIGINT PRIMARY KEY,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    races BIGINT NOT NULL);

-- How often two players have been rated against each other on a day.
CREATE TABLE pairings (
    day {binary_text} NOT NULL, low BIGINT NOT NULL, high BIGINT NOT NULL, races INTEGER NOT NULL,
    PRIMARY KEY (day, low, high)) {clustered};

CREATE TABLE series_wins (
    race BIGINT NOT NULL, player BIGINT NOT NULL, races INTEGER NOT NULL, points INTEGER NOT NULL,
    at BIGINT NOT NULL, PRIMARY KEY (race, player)) {clustered};

CREATE TABLE daily_courses (day {binary_text} PRIMARY KEY, seed TEXT NOT NULL, rules INTEGER NOT NULL);

-- Transient state of the running servers; never backed up.
CREATE TABLE servers (address TEXT PRIMARY KEY, seen_at BIGINT NOT NULL);
CREATE TABLE lobbies (
    server TEXT NOT NULL, code TEXT NOT NULL, kind INTEGER NOT NULL, mode INTEGER NOT NULL,
    difficulty INTEGER NOT NULL, racers INTEGER NOT NULL, seats INTEGER NOT NULL, racing INTEGER NOT NULL,
    listed INTEGER NOT NULL, PRIMARY KEY (code, server)) {clustered};
)";

// A running server is identified by a random id, since two can have the same address.
constexpr std::string_view server_ids_migration = R"(
DROP TABLE servers;
CREATE TABLE servers (id TEXT PRIMARY KEY, address TEXT NOT NULL, seen_at BIGINT NOT NULL);
DELETE FROM lobbies;
)";

// Name search, Plackett-Luce ratings and reversible moderation. `runs` holds only visible runs, and its
// `place` is renumbered when a rival's run is removed, so a query over it needs no filter.
constexpr std::string_view moderation_migration = R"(
ALTER TABLE players ADD COLUMN search_key {binary_text} NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN is_hidden INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN is_bot INTEGER NOT NULL DEFAULT 0;

-- Each suffix of a search key, at the byte offset `start`. Its first `repeated_size` bytes also occur earlier in the key.
DROP TABLE name_words;
CREATE TABLE name_suffixes (
    suffix {binary_text} NOT NULL, start INTEGER NOT NULL, player BIGINT NOT NULL, repeated_size INTEGER NOT NULL,
    PRIMARY KEY (suffix, start, player)) {clustered};

-- A name that the host has replaced. The player gets the stored name when logging in with it.
CREATE TABLE replaced_names (
    player BIGINT NOT NULL, folded_name {binary_text} NOT NULL, PRIMARY KEY (player, folded_name)) {clustered};

-- The Survival winner who was still running when the runner-up was stored.
ALTER TABLE races ADD COLUMN leader BIGINT;

-- `original_place` is NULL until `place` is renumbered. `source_run` is the public id of a ghost's original.
-- `is_reclassified` marks a run that the host has moved to the bots' boards.
ALTER TABLE runs ADD COLUMN original_place INTEGER;
ALTER TABLE runs ADD COLUMN source_run TEXT;
ALTER TABLE runs ADD COLUMN is_reclassified INTEGER NOT NULL DEFAULT 0;

-- A tombstone for each run that was deleted, hidden or rejected, with its original place.
CREATE TABLE removed_runs (public_id TEXT PRIMARY KEY, race BIGINT NOT NULL, place INTEGER NOT NULL);
CREATE INDEX removed_runs_by_race ON removed_runs (race, place);

-- The rows of `runs` that the ban of the player `owner` hides.
CREATE TABLE hidden_runs (
    owner BIGINT NOT NULL, id BIGINT NOT NULL, public_id TEXT NOT NULL UNIQUE, race BIGINT NOT NULL, player BIGINT,
    name TEXT, kind INTEGER NOT NULL, place INTEGER NOT NULL, at BIGINT NOT NULL, day TEXT NOT NULL,
    status INTEGER NOT NULL, ticks INTEGER NOT NULL, score INTEGER NOT NULL, time_ms INTEGER NOT NULL,
    crashes INTEGER NOT NULL, replay {blob} NOT NULL, original_place INTEGER, source_run TEXT,
    is_reclassified INTEGER NOT NULL, PRIMARY KEY (owner, id));

CREATE TABLE erased_keys (key_hash TEXT PRIMARY KEY, erased_at BIGINT NOT NULL);
CREATE TABLE blocked_words (word {binary_text} PRIMARY KEY);
CREATE TABLE moderation_log (
    id {serial_key}, at BIGINT NOT NULL, action TEXT NOT NULL, player BIGINT, detail TEXT NOT NULL);

-- The quick races, in the order of rating.
CREATE TABLE rated_races (id {serial_key}, race BIGINT NOT NULL UNIQUE, day {binary_text} NOT NULL);
CREATE INDEX rated_races_by_day ON rated_races (day, id);

-- A player's rating after each rated race. The last row is the current rating.
CREATE TABLE rating_history (
    player BIGINT NOT NULL, rated_race BIGINT NOT NULL, mean DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL, race_count BIGINT NOT NULL, rating INTEGER NOT NULL,
    rating_change INTEGER NOT NULL, PRIMARY KEY (player, rated_race)) {clustered};
CREATE INDEX rating_history_by_race ON rating_history (rated_race);

-- Earlier schemas did not store which races were quick. A quick race has a fresh seed and 8 seats, with fillers
-- in the free ones, and has given each of its people a rating. A removal may have left it fewer runs.
INSERT INTO rated_races (race, day)
    SELECT c.id, MAX(r.day) FROM races c JOIN runs r ON r.race = c.id LEFT JOIN ratings g ON g.player = r.player
    WHERE c.seeding = 0 AND c.ended = 1 GROUP BY c.id
    HAVING (COUNT(*) = 8 OR (COUNT(*) < 8 AND MAX(r.place) = 8))
        AND COUNT(CASE WHEN r.kind = 0 THEN 1 END) >= 2
        AND COUNT(CASE WHEN r.kind = 0 AND g.player IS NULL THEN 1 END) = 0
    ORDER BY c.id;
DROP TABLE ratings;
DELETE FROM pairings;

-- Closes the gaps in places that earlier removals left.
UPDATE runs SET place = ranked.place FROM (
    SELECT r.id, RANK() OVER (PARTITION BY r.race ORDER BY r.place) AS place, r.place AS stored_place
    FROM runs r JOIN races c ON c.id = r.race WHERE c.ended = 1) AS ranked
    WHERE ranked.id = runs.id AND ranked.place <> ranked.stored_place;

-- `rebuild_derived_data` computes what SQL cannot, and then deletes this setting.
INSERT INTO settings SELECT 'needs_rebuild', '1' WHERE EXISTS (SELECT 1 FROM players);
)";

// A cup stores no points: its table is computed from the runs of its races.
constexpr std::string_view cups_migration = R"(
-- `settings` is a LobbySettings, and `organiser` a public key. `race_count` leaves out voided races.
CREATE TABLE cups (
    id {serial_key}, public_id TEXT NOT NULL UNIQUE, revision BIGINT NOT NULL, code TEXT NOT NULL,
    settings {blob} NOT NULL, organiser TEXT NOT NULL, status INTEGER NOT NULL, is_locked INTEGER NOT NULL,
    is_paused INTEGER NOT NULL, race_count INTEGER NOT NULL, created_at BIGINT NOT NULL,
    changed_at BIGINT NOT NULL, saved_at BIGINT NOT NULL);
CREATE INDEX cups_by_code ON cups (code, id);
CREATE INDEX cups_with_races ON cups (id) WHERE race_count > 0;
CREATE INDEX cups_without_races ON cups (saved_at) WHERE race_count = 0;

-- `race_id` is a public id.
CREATE TABLE cup_races (
    cup BIGINT NOT NULL, ordinal INTEGER NOT NULL, race_id TEXT NOT NULL, advance_count INTEGER NOT NULL,
    is_voided INTEGER NOT NULL, PRIMARY KEY (cup, ordinal)) {clustered};

CREATE TABLE cup_entrants (
    cup BIGINT NOT NULL, player BIGINT NOT NULL, is_removed INTEGER NOT NULL, PRIMARY KEY (cup, player)) {clustered};
CREATE INDEX cup_entrants_by_player ON cup_entrants (player, cup);
)";

constexpr std::array all_migrations{first_schema, server_ids_migration, moderation_migration, cups_migration};

constexpr auto persistent_tables = std::to_array<TableInfo>({{"settings", "name"},
                                                             {"players", "id"},
                                                             {"name_words", "words, player", 2},
                                                             {"races", "id"},
                                                             {"runs", "id"},
                                                             {"boards", "id"},
                                                             {"bests", "board, player", 2},
                                                             {"tallies", "board, coarse, merit", 3},
                                                             {"ratings", "player"},
                                                             {"name_suffixes", "suffix, start, player", 3},
                                                             {"replaced_names", "player, folded_name", 2},
                                                             {"removed_runs", "public_id"},
                                                             {"hidden_runs", "owner, id", 2},
                                                             {"erased_keys", "key_hash"},
                                                             {"blocked_words", "word"},
                                                             {"moderation_log", "id"},
                                                             {"rated_races", "id"},
                                                             {"rating_history", "player, rated_race", 2},
                                                             {"pairings", "day, low, high", 3},
                                                             {"series_wins", "race, player", 2},
                                                             {"cups", "id"},
                                                             {"cup_races", "cup, ordinal", 2},
                                                             {"cup_entrants", "cup, player", 2},
                                                             {"daily_courses", "day"}});

/// Replaces the placeholders in a migration script with the dialect's SQL.
std::string expand_dialect(std::string_view script, const sql::Dialect& dialect) {
    std::string expanded(script);
    boost::replace_all(expanded, "{serial_key}", dialect.serial_key);
    boost::replace_all(expanded, "{blob}", dialect.blob);
    boost::replace_all(expanded, "{binary_text}", dialect.binary_text);
    boost::replace_all(expanded, "{clustered}", dialect.clustered);
    return expanded;
}

}  // namespace

std::size_t get_schema_version(sql::Database& database) {
    const std::set<std::string> tables = list_tables(database);
    if (tables.empty()) return 0;
    const auto version = tables.contains("settings") && tables.contains("runs")
                             ? parse_number<std::size_t>(find_setting(database, "schema").value_or(""))
                             : std::nullopt;
    if (!version)
        throw sql::Error(
            "the database holds tables that are not Stampede's. It was left as it is: use an empty one");
    return *version;
}

std::span<const std::string_view> get_migrations() {
    return all_migrations;
}

std::span<const TableInfo> get_persistent_tables() {
    return persistent_tables;
}

std::set<std::string> list_tables(sql::Database& database) {
    return database.query_rows<std::string>(database.get_dialect().list_tables) | std::ranges::to<std::set>();
}

void apply_migrations(sql::Database& database, std::span<const std::string_view> migrations) {
    database.run_write_transaction([&] {
        // The version is read under the write lock, since another server of the fleet may have migrated
        // first.
        for (const std::string_view migration : migrations.subspan(get_schema_version(database))) {
            database.execute_script(expand_dialect(migration, database.get_dialect()));
        }
        save_setting(database, "schema", std::to_string(migrations.size()));
    });
}

}  // namespace stampede::server
