#include "server/app/admin_moderation.hpp"

#include <format>
#include <print>
#include <stdexcept>

#include "common/io/program.hpp"
#include "common/util/format.hpp"
#include "common/util/text.hpp"
#include "server/app/admin_context.hpp"
#include "server/leaderboard/history.hpp"
#include "server/leaderboard/moderation.hpp"
#include "server/leaderboard/player_selector.hpp"
#include "server/model/word_filter.hpp"
#include "server/storage/access.hpp"

namespace stampede::server {
namespace {

/// The database, and the player that a command's first argument selects.
struct PlayerTarget {
    PlayerTarget(const Options& options, const AdminArguments& arguments)
        : database(open_admin_database(options)),
          player(unwrap_or_throw(select_player(*database, arguments.values[0]))) {}

    std::unique_ptr<sql::Database> database;
    PlayerInfo player;
};

/// A stopped server cannot update its cache, and may next start while PostgreSQL is unavailable.
void update_access_cache(sql::Database& database, const Options& options) {
    if (const auto result = refresh_access_cache(database, options.data_directory); !result)
        print_warning(result.error());
}

}  // namespace

void run_ban(const Options& options, const AdminArguments& arguments) {
    const auto [database, player] = PlayerTarget(options, arguments);
    confirm_plan(arguments, arguments.keeps_runs
                                ? std::format("This bans {}, and leaves their name and runs visible.",
                                              format_player(player))
                                : std::format("This bans {}, and hides their page and {}.",
                                              format_player(player), format_run_count(player.run_count)));
    ban_player(*database, player.id, arguments.keeps_runs ? BanScope::keep_runs : BanScope::hide_runs);
    update_access_cache(*database, options);
    std::println("{} is banned. 'unban id:{}' undoes this.", player.name, player.id);
}

void run_unban(const Options& options, const AdminArguments& arguments) {
    const auto [database, player] = PlayerTarget(options, arguments);
    unban_player(*database, player.id);
    update_access_cache(*database, options);
    std::println("{} is no longer banned{}.", player.name,
                 player.is_hidden ? ", and their runs are visible again" : "");
}

void run_rename(const Options& options, const AdminArguments& arguments) {
    const auto [database, player] = PlayerTarget(options, arguments);
    const std::string name =
        arguments.values[1].empty() ? "" : unwrap_or_throw(parse_player_name(arguments.values[1]));
    std::println("{} is now {}, and keeps their records.", format_player(player),
                 replace_name(*database, player.id, name));
}

void run_free_name(const Options& options, const AdminArguments& arguments) {
    const auto [database, player] = PlayerTarget(options, arguments);
    confirm_plan(arguments, std::format("This takes the name from {}, so that anyone can use it.",
                                        format_player(player)));
    std::println("{} is free. Its owner keeps their records, as {}.", player.name,
                 release_name(*database, player.id));
}

void run_transfer(const Options& options, const AdminArguments& arguments) {
    const auto [database, kept_player] = PlayerTarget(options, arguments);
    const PlayerInfo merged_player = unwrap_or_throw(select_player(*database, arguments.values[1]));
    if (kept_player.id == merged_player.id) throw std::runtime_error("both names are the same player's");
    confirm_plan(
        arguments,
        std::format("This merges {}, with {}, into {}, with {}, and removes the old key of the latter.",
                    format_player(merged_player), format_run_count(merged_player.run_count),
                    format_player(kept_player), format_run_count(kept_player.run_count)));
    transfer_player(*database, kept_player.id, merged_player.id);
    std::println("The key that played as {} now owns the name and the records of {}.", merged_player.name,
                 kept_player.name);
}

void run_remove_run(const Options& options, const AdminArguments& arguments) {
    const auto database = open_admin_database(options);
    const auto run = find_run(*database, parse_run_selector(arguments.values[0]));
    if (run) {
        confirm_plan(
            arguments,
            std::format("This permanently removes run {} and its ghosts: {} by {} in {}, at {}.", run->id,
                        format_result(run->facts.get_result()), run->name,
                        run->facts.make_board({}).get_game_title(), format_local_time(run->timestamp)));
    }
    if (!run || !remove_run(*database, run->id))
        throw std::runtime_error(std::format("there is no run '{}'", arguments.values[0]));
    std::println("The run is removed.");
}

void run_erase(const Options& options, const AdminArguments& arguments) {
    const auto [database, player] = PlayerTarget(options, arguments);
    const std::string runs = player.is_hidden ? "their hidden runs" : format_run_count(player.run_count);
    confirm_plan(arguments,
                 std::format("This permanently removes {}, with {}, their ghosts and their rating.",
                             format_player(player), runs));
    erase_player(*database, player.id);
    std::println("{} is erased, with {}.", player.name, runs);
    if (const auto banned_player = find_player_by_id(*database, player.id))
        std::println("Their key stays banned, under the name {}.", banned_player->name);
}

void run_mark_bot(const Options& options, const AdminArguments& arguments) {
    const auto [database, player] = PlayerTarget(options, arguments);
    confirm_plan(arguments,
                 std::format("This moves {}, with {}, to the bots' boards, and removes their rating.",
                             format_player(player), format_run_count(player.run_count)));
    set_bot_flag(*database, player.id, true);
    std::println("{} ranks as a bot. 'unmark-bot id:{}' undoes this.", player.name, player.id);
}

void run_unmark_bot(const Options& options, const AdminArguments& arguments) {
    const auto [database, player] = PlayerTarget(options, arguments);
    if (!player.is_bot)
        throw std::runtime_error(std::format("{} is not marked as a bot", format_player(player)));
    set_bot_flag(*database, player.id, false);
    std::println("{} ranks as a person again.", player.name);
}

void run_block_word(const Options& options, const AdminArguments& arguments) {
    const std::string pattern = unwrap_or_throw(parse_word_pattern(arguments.values[0]));
    const auto database = open_admin_database(options);
    block_word(*database, pattern);
    update_access_cache(*database, options);
    std::println("'{}' is blocked in names and chat.", pattern);
    WordFilter filter;
    filter.set_patterns({pattern});
    for_each_player_page(*database, [&filter](std::span<const PlayerInfo> players) {
        for (const PlayerInfo& player : players) {
            if (!player.is_hidden && filter.matches_text(player.name))
                std::println("{} is still shown under that name; see 'rename id:{}'.", player.name,
                             player.id);
        }
    });
}

void run_unblock_word(const Options& options, const AdminArguments& arguments) {
    const std::string pattern = unwrap_or_throw(parse_word_pattern(arguments.values[0]));
    const auto database = open_admin_database(options);
    if (!unblock_word(*database, pattern))
        throw std::runtime_error(
            std::format("'{}' is not blocked; 'blocked-words' lists those that are", pattern));
    update_access_cache(*database, options);
    std::println("'{}' is no longer blocked.", pattern);
}

}  // namespace stampede::server
