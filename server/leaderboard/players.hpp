// Queries for players and their names. They run in the caller's transaction.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/leaderboard/rankings.hpp"
#include "server/model/player_store.hpp"
#include "server/storage/calendar.hpp"

namespace stampede::server {

struct PlayerInfo {
    PlayerId id = 0;
    std::string name;
    Timestamp joined_at;
    std::int64_t run_count = 0;
    int level = initial_level;
    bool banned = false;
    /// A ban hides the player's runs and page.
    bool is_hidden = false;
    /// The host has moved the player to the bots' boards.
    bool is_bot = false;
    std::string hex_key;
};

std::optional<PlayerInfo> find_player_by_id(sql::Database& database, PlayerId id);
std::optional<PlayerInfo> find_player_by_key(sql::Database& database, const PlayerKey& key);
/// Finds the owner of `name`, ignoring only case.
std::optional<PlayerInfo> find_player_by_name(sql::Database& database, std::string_view name);
/// Finds the owner of a name that is visually confusable with `name`.
std::optional<PlayerInfo> find_player_by_skeleton(sql::Database& database, std::string_view name);
/// The players whose key starts with `hex_prefix`, which is in lower case; at most 2.
std::vector<PlayerInfo> load_players_by_key_prefix(sql::Database& database, const std::string& hex_prefix);
/// Newest first.
std::vector<PlayerInfo> load_newest_players(sql::Database& database, int limit);
std::vector<PlayerInfo> load_banned_players(sql::Database& database);
/// Calls `visitor` with every player, in pages.
void for_each_player_page(sql::Database& database,
                          const std::function<void(std::span<const PlayerInfo>)>& visitor);

/// The key of `erased_keys`. It is a hash, so that an erasure does not keep the player's key.
std::string compute_erased_key_hash(std::string_view hex_key);
/// Whether the host has replaced `name` for this player.
bool is_name_replaced(sql::Database& database, PlayerId id, std::string_view name);

PlayerStore::PlayerLookupResult look_up_player(sql::Database& database, const PlayerKey& key,
                                               const std::string& name);

/// Returns the id of the player with `key`, inserting one named `name` if there is none.
PlayerId ensure_player(sql::Database& database, const PlayerKey& key, const std::string& name,
                       Timestamp timestamp);
/// If `name` belongs to another player, a numeric suffix is appended.
void rename_player(sql::Database& database, PlayerId id, const std::string& name);

}  // namespace stampede::server
