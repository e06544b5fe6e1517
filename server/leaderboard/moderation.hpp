// The operator's changes to stored data. Each is one transaction, is logged, and is safe while servers are
// running.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/leaderboard/players.hpp"

namespace stampede::server {

enum class BanScope : std::uint8_t { hide_runs, keep_runs };

/// Refuses the player's logins and further runs. `scope` also applies to a player who is banned already.
void ban_player(sql::Database& database, PlayerId player, BanScope scope = BanScope::hide_runs);
/// Lifts the ban, and restores the runs that it hid.
void unban_player(sql::Database& database, PlayerId player);

/// Renames `player` to a generated name, so that the old one becomes available. Returns the new name.
std::string release_name(sql::Database& database, PlayerId player);
/// Renames `player`, who cannot take the old name again. An empty `name` stands for a generated one. Returns
/// the new name, and throws if `name` is another player's.
std::string replace_name(sql::Database& database, PlayerId player, const std::string& name);

/// Assigns the key and the runs of `merged_player` to `kept_player`, whose name stays, and deletes
/// `merged_player`. Throws if either is banned.
void transfer_player(sql::Database& database, PlayerId kept_player, PlayerId merged_player);

/// Deletes the run and its ghosts; the player's next best run replaces it on each board. Returns false if
/// there is no such run.
bool remove_run(sql::Database& database, std::string_view run_id);

/// Deletes `player` with all runs, ratings and series wins, and rejects their runs that began before `now`.
/// A banned key is kept, under a generated name.
void erase_player(sql::Database& database, PlayerId player, Timestamp now = get_current_timestamp());

/// Moves the past and future runs of `player` to the bots' boards, or moves those runs back.
void set_bot_flag(sql::Database& database, PlayerId player, bool is_bot);

/// `pattern` is from `parse_word_pattern`. Throws if there are `max_blocked_words` already.
void block_word(sql::Database& database, const std::string& pattern);
/// Returns false if `pattern` was not blocked.
bool unblock_word(sql::Database& database, const std::string& pattern);

}  // namespace stampede::server
