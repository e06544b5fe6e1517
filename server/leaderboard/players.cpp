#include "server/leaderboard/players.hpp"

#include <array>
#include <format>
#include <utility>

#include "common/crypto/crypto.hpp"
#include "common/unicode/name_skeleton.hpp"
#include "common/unicode/search_key.hpp"
#include "common/util/text.hpp"
#include "server/leaderboard/name_search.hpp"

namespace stampede::server {
namespace {

std::vector<PlayerInfo> load_players_where(sql::Database& database, const std::string& condition,
                                           const sql::Parameters& parameters) {
    return database.query_rows<PlayerInfo>(
        "SELECT id, name, joined_at, runs, level, banned, is_hidden, is_bot, public_key FROM players WHERE " +
            condition,
        parameters);
}

std::optional<PlayerInfo> find_player_where(sql::Database& database, const char* column,
                                            const sql::Value& value) {
    auto players = load_players_where(database, std::format("{} = $1", column), {value});
    if (players.empty()) return std::nullopt;
    return std::move(players.front());
}

/// Returns `name` if it is unused or belongs to `owner`, and otherwise `name` with a numeric suffix.
std::string find_available_name(sql::Database& database, const std::string& name, PlayerId owner) {
    std::string candidate = name;
    // Suffixes are sequential at first and then grow exponentially, so a popular name needs few queries.
    constexpr int max_sequential_suffix = 9;
    for (int suffix = 2;; suffix += suffix < max_sequential_suffix
                                        ? 1
                                        : 1 + static_cast<int>(generate_random_u64() % 8) * suffix / 8) {
        if (!database.query_optional<int>(
                "SELECT 1 FROM players WHERE (folded_name = $1 OR name_looks = $2) AND id <> $3",
                {fold_case(candidate), compute_name_skeleton(candidate), owner})) {
            return candidate;
        }
        candidate = append_name_number(name, suffix);
    }
}

}  // namespace

std::optional<PlayerInfo> find_player_by_id(sql::Database& database, PlayerId id) {
    return find_player_where(database, "id", id);
}

std::optional<PlayerInfo> find_player_by_key(sql::Database& database, const PlayerKey& key) {
    return find_player_where(database, "public_key", to_hex(key));
}

std::optional<PlayerInfo> find_player_by_name(sql::Database& database, std::string_view name) {
    return find_player_where(database, "folded_name", fold_case(name));
}

std::optional<PlayerInfo> find_player_by_skeleton(sql::Database& database, std::string_view name) {
    return find_player_where(database, "name_looks", compute_name_skeleton(name));
}

std::vector<PlayerInfo> load_players_by_key_prefix(sql::Database& database, const std::string& hex_prefix) {
    return load_players_where(database, "SUBSTR(public_key, 1, $2) = $1 LIMIT 2",
                              {hex_prefix, hex_prefix.size()});
}

std::vector<PlayerInfo> load_newest_players(sql::Database& database, int limit) {
    return load_players_where(database, "id > 0 ORDER BY id DESC LIMIT $1", {limit});
}

std::vector<PlayerInfo> load_banned_players(sql::Database& database) {
    return load_players_where(database, "banned = 1 ORDER BY +id DESC", {});
}

void for_each_player_page(sql::Database& database,
                          const std::function<void(std::span<const PlayerInfo>)>& visitor) {
    for (PlayerId last_id = 0;;) {
        const auto players = load_players_where(database, "id > $1 ORDER BY id LIMIT 1000", {last_id});
        if (players.empty()) return;
        visitor(players);
        last_id = players.back().id;
    }
}

std::string compute_erased_key_hash(std::string_view hex_key) {
    return to_hex(compute_sha256(hex_key));
}

bool is_name_replaced(sql::Database& database, PlayerId id, std::string_view name) {
    return database
        .query_optional<int>("SELECT 1 FROM replaced_names WHERE player = $1 AND folded_name = $2",
                             {id, fold_case(name)})
        .has_value();
}

PlayerStore::PlayerLookupResult look_up_player(sql::Database& database, const PlayerKey& key,
                                               const std::string& name) {
    const PlayerInfo player = find_player_by_key(database, key).value_or(PlayerInfo{});
    if (player.id != 0 && player.name != name && is_name_replaced(database, player.id, name))
        return {
            .name = player.name, .level = player.level, .banned = player.banned, .is_name_replaced = true};
    const std::string available_name =
        player.name == name ? name : find_available_name(database, name, player.id);
    return {player.name, player.level, player.banned, available_name == name ? "" : available_name};
}

PlayerId ensure_player(sql::Database& database, const PlayerKey& key, const std::string& name,
                       Timestamp timestamp) {
    if (const auto existing = find_player_by_key(database, key)) return existing->id;
    const std::string assigned_name = find_available_name(database, name, 0);
    const std::string search_key = compute_search_key(assigned_name);
    const auto id = database.query_row<PlayerId>(
        "INSERT INTO players (public_key, name, folded_name, name_looks, joined_at, level, search_key)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id",
        {to_hex(key), assigned_name, fold_case(assigned_name), compute_name_skeleton(assigned_name),
         timestamp, initial_level, search_key});
    add_to_name_index(database, std::array{IndexedName{id, search_key}});
    return id;
}

void rename_player(sql::Database& database, PlayerId id, const std::string& name) {
    const std::string assigned_name = find_available_name(database, name, id);
    const std::string search_key = compute_search_key(assigned_name);
    remove_from_name_index(database, id);
    database.execute_statement(
        "UPDATE players SET name = $2, folded_name = $3, name_looks = $4, search_key = $5 WHERE id = $1",
        {id, assigned_name, fold_case(assigned_name), compute_name_skeleton(assigned_name), search_key});
    add_to_name_index(database, std::array{IndexedName{id, search_key}});
}

}  // namespace stampede::server
