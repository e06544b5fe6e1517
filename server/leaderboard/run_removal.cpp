#include "server/leaderboard/run_removal.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <map>
#include <ranges>
#include <string>

#include "server/leaderboard/ranking_writer.hpp"
#include "server/leaderboard/ratings.hpp"

namespace stampede::server {
namespace {

/// The columns that `runs` and `hidden_runs` share.
constexpr const char* run_columns =
    "id, public_id, race, player, name, kind, place, at, day, status, ticks, score, time_ms, crashes, replay,"
    " original_place, source_run, is_reclassified";

using RunsByNumber = std::map<std::int64_t, StoredRun>;

RunsByNumber load_runs_by_number(sql::Database& database, std::span<const PlayerId> players) {
    RunsByNumber runs;
    for (const PlayerId player : players) {
        for (const StoredRun& run : load_all_player_runs(database, player)) runs.emplace(run.number, run);
    }
    return runs;
}

/// The runs of `runs` that `others` lacks, or has with another player or kind.
std::vector<const StoredRun*> list_differing_runs(const RunsByNumber& runs, const RunsByNumber& others) {
    std::vector<const StoredRun*> differing;
    for (const auto& [number, run] : runs) {
        const auto other = others.find(number);
        if (other == others.end() || other->second.player != run.player ||
            other->second.facts.kind != run.facts.kind)
            differing.push_back(&run);
    }
    return differing;
}

std::vector<Board> list_run_boards(const StoredRun& run) {
    return get_boards_for_run(run.facts).value_or(std::vector<Board>());
}

}  // namespace

std::vector<StoredRun> load_all_player_runs(sql::Database& database, PlayerId player) {
    return load_player_runs_after(database, player, 0, std::numeric_limits<int>::max());
}

bool is_ghost_of(const StoredRun& ghost, const StoredRun& run) {
    if (ghost.source) return ghost.source->run_id == run.id;
    // Release 1.0 did not record the source. A ghost's input is a prefix of its original's.
    const auto copy = replay::decode_replay(ghost.replay);
    const auto original = replay::decode_replay(run.replay);
    if (!copy || !original || copy->course != original->course ||
        copy->keys.get_length() > original->keys.get_length())
        return false;
    const auto changes = original->keys.get_changes();
    const auto prefix_end =
        std::ranges::upper_bound(changes, copy->keys.get_length(), {}, &sim::KeyLog::Change::tick);
    return std::ranges::equal(copy->keys.get_changes(), std::span(changes.begin(), prefix_end));
}

void renumber_places(sql::Database& database, const std::set<std::int64_t>& races) {
    database.execute_batch(
        "UPDATE runs SET original_place = COALESCE(original_place, place), place = COALESCE(original_place, place) -"
        " (SELECT COUNT(*) FROM removed_runs x WHERE x.race = runs.race AND x.place < COALESCE(runs.original_place, runs.place))"
        " WHERE race = $1",
        sql::make_batch(races));
}

void change_player_runs(sql::Database& database, std::span<const PlayerId> players,
                        const std::function<void()>& change) {
    const RunsByNumber before = load_runs_by_number(database, players);
    change();
    const RunsByNumber after = load_runs_by_number(database, players);

    std::vector<const StoredRun*> differing = list_differing_runs(before, after);
    differing.append_range(list_differing_runs(after, before));
    RankingWriter rankings;
    std::set<std::int64_t> rated_races;
    for (const StoredRun* run : differing) {
        if (run->facts.kind == protocol::EntrantKind::person) rated_races.insert(run->race_number);
        for (const Board& board : list_run_boards(*run)) rankings.remove_entry(board, run->player);
    }
    // Each removed entry is replaced by the best remaining run, and the other entries stay as they are.
    for (const auto& [number, run] : after) {
        for (const Board& board : list_run_boards(run))
            rankings.offer_result(board, run.player, run.facts.get_result(), number);
    }
    rankings.flush_changes(database);
    for (const PlayerId player : players) {
        database.execute_statement(
            "UPDATE players SET runs = (SELECT COUNT(*) FROM runs WHERE player = $1) WHERE id = $1",
            {player});
    }
    recompute_ratings(database, rated_races);
}

void withdraw_runs(sql::Database& database, std::span<const StoredRun> runs, std::optional<PlayerId> owner) {
    // Race serial keys, by run serial key.
    std::map<std::int64_t, std::int64_t> races_by_run;
    std::map<std::uint64_t, std::vector<StoredRun>> ghosts_by_seed;
    for (const StoredRun& run : runs) {
        races_by_run[run.number] = run.race_number;
        const auto [ghosts, is_new] = ghosts_by_seed.try_emplace(run.facts.course.seed);
        if (is_new) ghosts->second = load_ghost_runs(database, run.facts.course.seed);
        for (const StoredRun& ghost : ghosts->second) {
            if (is_ghost_of(ghost, run)) races_by_run[ghost.number] = ghost.race_number;
        }
    }
    const auto numbers = sql::make_batch(races_by_run | std::views::keys);
    if (owner) {
        database.execute_batch(
            std::format("INSERT INTO hidden_runs (owner, {0}) SELECT {1}, {0} FROM runs WHERE id = $1",
                        run_columns, *owner),
            numbers);
    }
    database.execute_batch(
        "INSERT INTO removed_runs SELECT public_id, race, COALESCE(original_place, place) FROM runs WHERE id = $1",
        numbers);
    database.execute_batch("DELETE FROM runs WHERE id = $1", numbers);
    renumber_places(database, races_by_run | std::views::values | std::ranges::to<std::set>());
}

void restore_hidden_runs(sql::Database& database, PlayerId owner) {
    const auto races =
        database.query_rows<std::int64_t>("SELECT race FROM hidden_runs WHERE owner = $1", {owner});
    database.execute_statement(
        std::format("INSERT INTO runs ({0}) SELECT {0} FROM hidden_runs WHERE owner = $1", run_columns),
        {owner});
    database.execute_statement(
        "DELETE FROM removed_runs WHERE public_id IN (SELECT public_id FROM hidden_runs WHERE owner = $1)",
        {owner});
    database.execute_statement("DELETE FROM hidden_runs WHERE owner = $1", {owner});
    renumber_places(database, {races.begin(), races.end()});
}

}  // namespace stampede::server
