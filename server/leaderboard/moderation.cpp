#include "server/leaderboard/moderation.hpp"

#include <array>
#include <format>
#include <utility>

#include "common/util/text.hpp"
#include "server/leaderboard/moderation_log.hpp"
#include "server/leaderboard/name_search.hpp"
#include "server/leaderboard/run_removal.hpp"
#include "server/model/word_filter.hpp"

namespace stampede::server {
namespace {

std::string make_anonymous_name(PlayerId player) {
    return std::format("Player {}", player);
}

PlayerInfo load_player(sql::Database& database, PlayerId id) {
    auto player = find_player_by_id(database, id);
    if (!player) throw sql::Error(std::format("player {} no longer exists", id));
    return std::move(*player);
}

void set_ban_state(sql::Database& database, PlayerId player, bool is_banned, bool is_hidden) {
    change_player_runs(database, {&player, 1}, [&] {
        if (is_hidden) {
            withdraw_runs(database, load_all_player_runs(database, player), player);
        } else {
            restore_hidden_runs(database, player);
        }
    });
    database.execute_statement("UPDATE players SET banned = $2, is_hidden = $3 WHERE id = $1",
                               {player, is_banned, is_hidden});
}

void reclassify_runs(sql::Database& database, PlayerId player, bool is_bot) {
    using protocol::EntrantKind;
    for (const char* table : {"runs", "hidden_runs"}) {
        database.execute_statement(
            std::format(
                "UPDATE {} SET kind = $2, is_reclassified = $3 WHERE player = $1 AND kind = $4 AND is_reclassified <> $3",
                table),
            {player, is_bot ? EntrantKind::bot : EntrantKind::person, is_bot,
             is_bot ? EntrantKind::person : EntrantKind::bot});
    }
}

void add_replaced_name(sql::Database& database, PlayerId player, const std::string& name) {
    database.execute_statement("INSERT INTO replaced_names VALUES ($1, $2) ON CONFLICT DO NOTHING",
                               {player, fold_case(name)});
}

/// Deletes the rows about `player` that are not derived from runs, except the one in `players`.
void delete_player_details(sql::Database& database, PlayerId player) {
    for (const char* statement :
         {"DELETE FROM series_wins WHERE player = $1", "DELETE FROM cup_entrants WHERE player = $1",
          "DELETE FROM replaced_names WHERE player = $1", "DELETE FROM hidden_runs WHERE owner = $1"}) {
        database.execute_statement(statement, {player});
    }
}

void delete_player_row(sql::Database& database, PlayerId player) {
    remove_from_name_index(database, player);
    database.execute_statement("DELETE FROM players WHERE id = $1", {player});
}

}  // namespace

void ban_player(sql::Database& database, PlayerId player, BanScope scope) {
    // The ban is committed first, since hiding rated runs recomputes every later rating.
    database.run_write_transaction([&] {
        database.execute_statement("UPDATE players SET banned = $2 WHERE id = $1", {player, true});
        log_moderation(database, "ban", player, scope == BanScope::hide_runs ? "runs hidden" : "runs kept");
    });
    database.run_write_transaction(
        [&] { set_ban_state(database, player, true, scope == BanScope::hide_runs); });
}

void unban_player(sql::Database& database, PlayerId player) {
    database.run_write_transaction([&] {
        set_ban_state(database, player, false, false);
        log_moderation(database, "unban", player);
    });
}

std::string release_name(sql::Database& database, PlayerId player) {
    database.run_write_transaction([&] {
        rename_player(database, player, make_anonymous_name(player));
        log_moderation(database, "free-name", player);
    });
    return load_player(database, player).name;
}

std::string replace_name(sql::Database& database, PlayerId player, const std::string& name) {
    database.run_write_transaction([&] {
        add_replaced_name(database, player, load_player(database, player).name);
        rename_player(database, player, name.empty() ? make_anonymous_name(player) : name);
        const std::string assigned_name = load_player(database, player).name;
        if (!name.empty() && assigned_name != name)
            throw sql::Error(std::format("the name '{}', or one that looks like it, is taken", name));
        database.execute_statement("DELETE FROM replaced_names WHERE player = $1 AND folded_name = $2",
                                   {player, fold_case(assigned_name)});
        log_moderation(database, "rename", player);
    });
    return load_player(database, player).name;
}

void transfer_player(sql::Database& database, PlayerId kept_player, PlayerId merged_player) {
    database.run_write_transaction([&] {
        const PlayerInfo kept = load_player(database, kept_player);
        const PlayerInfo merged = load_player(database, merged_player);
        // A ban is stored with its key's row, and a transfer discards one row and one key.
        if (kept.banned || merged.banned) {
            throw sql::Error(std::format("{} is banned, and a transfer would lift that; unban them first",
                                         kept.banned ? kept.name : merged.name));
        }
        change_player_runs(database, std::array{kept_player, merged_player}, [&] {
            database.execute_statement("UPDATE runs SET player = $1 WHERE player = $2",
                                       {kept_player, merged_player});
            if (kept.is_bot || merged.is_bot) reclassify_runs(database, kept_player, true);
        });
        database.execute_statement(
            "UPDATE series_wins SET player = $1 WHERE player = $2 AND race NOT IN (SELECT race FROM series_wins WHERE player = $1)",
            {kept_player, merged_player});
        database.execute_statement(
            "UPDATE cup_entrants SET player = $1 WHERE player = $2 AND cup NOT IN (SELECT cup FROM cup_entrants WHERE player = $1)",
            {kept_player, merged_player});
        delete_player_details(database, merged_player);
        delete_player_row(database, merged_player);
        database.execute_statement("UPDATE players SET public_key = $2, is_bot = $3 WHERE id = $1",
                                   {kept_player, merged.hex_key, kept.is_bot || merged.is_bot});
        // The new key's profile still has the temporary name, and its next login would claim it.
        add_replaced_name(database, kept_player, merged.name);
        log_moderation(database, "transfer", kept_player, std::format("merged id:{}", merged_player));
    });
}

bool remove_run(sql::Database& database, std::string_view run_id) {
    std::optional<StoredRun> run;
    database.run_write_transaction([&] {
        run = find_run(database, run_id);
        if (!run) return;
        change_player_runs(database, {&run->player, 1}, [&] { withdraw_runs(database, {&*run, 1}); });
        log_moderation(database, "remove-run", run->player, run->id);
    });
    return run.has_value();
}

void erase_player(sql::Database& database, PlayerId player, Timestamp now) {
    database.run_write_transaction([&] {
        const PlayerInfo erased = load_player(database, player);
        change_player_runs(database, {&player, 1},
                           [&] { withdraw_runs(database, load_all_player_runs(database, player)); });
        delete_player_details(database, player);
        // Not empty, which marks a scheduled cup.
        database.execute_statement("UPDATE cups SET organiser = '00' WHERE organiser = $1", {erased.hex_key});
        database.execute_statement(
            "INSERT INTO erased_keys VALUES ($1, $2) ON CONFLICT (key_hash) DO UPDATE SET erased_at = $2",
            {compute_erased_key_hash(erased.hex_key), now});
        if (erased.banned) {
            rename_player(database, player, make_anonymous_name(player));
        } else {
            delete_player_row(database, player);
        }
        log_moderation(database, "erase", player);
    });
}

void set_bot_flag(sql::Database& database, PlayerId player, bool is_bot) {
    database.run_write_transaction([&] {
        change_player_runs(database, {&player, 1}, [&] { reclassify_runs(database, player, is_bot); });
        database.execute_statement("UPDATE players SET is_bot = $2 WHERE id = $1", {player, is_bot});
        log_moderation(database, is_bot ? "mark-bot" : "unmark-bot", player);
    });
}

void block_word(sql::Database& database, const std::string& pattern) {
    database.run_write_transaction([&] {
        database.execute_statement("INSERT INTO blocked_words VALUES ($1) ON CONFLICT DO NOTHING", {pattern});
        if (database.query_row<std::size_t>("SELECT COUNT(*) FROM blocked_words") > max_blocked_words)
            throw sql::Error(std::format("{} words are blocked, which is the limit; unblock one first",
                                         max_blocked_words));
        log_moderation(database, "block-word", 0, pattern);
    });
}

bool unblock_word(sql::Database& database, const std::string& pattern) {
    bool was_blocked = false;
    database.run_write_transaction([&] {
        was_blocked =
            database.query_optional<int>("DELETE FROM blocked_words WHERE word = $1 RETURNING 1", {pattern})
                .has_value();
        if (was_blocked) log_moderation(database, "unblock-word", 0, pattern);
    });
    return was_blocked;
}

}  // namespace stampede::server
