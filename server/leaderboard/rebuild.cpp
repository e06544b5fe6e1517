#include "server/leaderboard/rebuild.hpp"

#include <string>
#include <utility>
#include <vector>

#include "common/unicode/name_skeleton.hpp"
#include "common/unicode/search_key.hpp"
#include "common/util/text.hpp"
#include "server/leaderboard/name_search.hpp"
#include "server/leaderboard/ratings.hpp"
#include "server/leaderboard/run_removal.hpp"
#include "server/storage/settings_table.hpp"

namespace stampede::server {
namespace {

void rebuild_names(sql::Database& database) {
    database.execute_statement("DELETE FROM name_suffixes");
    for_each_player_page(database, [&](std::span<const PlayerInfo> players) {
        std::vector<IndexedName> names;
        std::vector<sql::Parameters> search_keys;
        std::vector<sql::Parameters> skeletons;
        for (const PlayerInfo& player : players) {
            names.push_back({player.id, compute_search_key(player.name)});
            search_keys.push_back({player.id, names.back().search_key});
            skeletons.push_back({player.id, compute_name_skeleton(player.name)});
        }
        database.execute_batch("UPDATE players SET search_key = $2 WHERE id = $1", search_keys);
        // If two stored names now have one skeleton, the second keeps its old one, and both keep their names.
        database.execute_batch(
            "UPDATE players SET name_looks = $2 WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM players WHERE name_looks = $2)",
            skeletons);
        add_to_name_index(database, names);
    });
}

void rebuild_ghost_sources(sql::Database& database) {
    struct CandidateRow {
        std::string seed;
        std::string race_id;
    };
    std::string loaded_seed;
    std::vector<StoredRun> ghosts;
    for (
        const CandidateRow& row : database.query_rows<CandidateRow>(
            "SELECT seed, public_id FROM races WHERE seed IN"
            " (SELECT c.seed FROM races c JOIN runs r ON r.race = c.id WHERE c.seeding = 1 AND r.kind = $1) ORDER BY seed, id",
            {protocol::EntrantKind::ghost})) {
        if (std::exchange(loaded_seed, row.seed) != row.seed)
            ghosts = load_ghost_runs(database, parse_number<std::uint64_t>(row.seed).value_or(0));
        for (const StoredRun& run : load_race_runs(database, row.race_id)) {
            if (run.facts.kind == protocol::EntrantKind::ghost) continue;
            std::erase_if(ghosts, [&](const StoredRun& ghost) {
                if (ghost.number < run.number || !is_ghost_of(ghost, run)) return false;
                database.execute_statement("UPDATE runs SET source_run = $2 WHERE id = $1",
                                           {ghost.number, run.id});
                return true;
            });
        }
    }
}

void rebuild_daily_archive(sql::Database& database) {
    const std::string secret = find_setting(database, "secret").value_or("");
    for (const DailyCourse& course : database.query_rows<DailyCourse>(
             "SELECT MIN(r.day), c.seed, MIN(c.rules) FROM races c JOIN runs r ON r.race = c.id"
             " WHERE c.seeding = $1 AND c.seed NOT IN (SELECT seed FROM daily_courses) GROUP BY c.seed",
             {Seeding::daily})) {
        if (const auto day =
                find_daily_date(secret, parse_number<std::uint64_t>(course.seed).value_or(0), course.day)) {
            database.execute_statement("INSERT INTO daily_courses VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                                       {*day, course.seed, course.rules_version});
        }
    }
}

}  // namespace

void rebuild_derived_data(sql::Database& database) {
    if (!find_setting(database, "needs_rebuild")) return;
    database.run_bulk([&] {
        database.run_write_transaction([&] {
            // Another server of the fleet may have rebuilt first.
            if (!database.query_optional<int>(
                    "DELETE FROM settings WHERE name = 'needs_rebuild' RETURNING 1"))
                return;
            rebuild_names(database);
            rebuild_ghost_sources(database);
            rebuild_daily_archive(database);
            recompute_all_ratings(database);
        });
    });
}

}  // namespace stampede::server
