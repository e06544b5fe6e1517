#include "server/leaderboard/player_selector.hpp"

#include <format>
#include <optional>

#include "common/util/text.hpp"
#include "server/leaderboard/history.hpp"

namespace stampede::server {
namespace {

/// The path segment or parameter value that follows `marker` in `url`.
std::optional<std::string_view> find_url_part(std::string_view url, std::string_view marker) {
    const std::size_t index = url.find(marker);
    if (index == std::string_view::npos) return std::nullopt;
    url.remove_prefix(index + marker.size());
    return url.substr(0, url.find_first_of("/?#&"));
}

std::optional<PlayerInfo> find_player_by_id_text(sql::Database& database, std::string_view id) {
    return find_player_by_id(database, parse_number<PlayerId>(id).value_or(0));
}

std::optional<PlayerInfo> find_player_by_id_or_url(sql::Database& database, std::string_view selector) {
    if (const auto run_id = find_url_part(selector, "/runs/"))
        return find_player_by_id(database, find_run(database, *run_id).value_or(StoredRun{}).player);
    return find_player_by_id_text(database, find_url_part(selector, "/players/").value_or(selector));
}

Result<PlayerInfo> select_by_key(sql::Database& database, std::string_view prefix) {
    const auto players = load_players_by_key_prefix(database, fold_case(prefix));
    if (players.size() == 1 && !prefix.empty()) return players.front();
    return make_error(std::format("{} has a key that starts with '{}'",
                                  players.empty() ? "no player" : "more than one player", prefix));
}

Result<PlayerInfo> select_by_name(sql::Database& database, std::string_view text) {
    const std::string name = parse_player_name(text).value_or("");
    if (const auto player = find_player_by_name(database, name)) return *player;
    std::string error = std::format("no player is called '{}'", text);
    if (const auto similar = find_player_by_skeleton(database, name))
        error += std::format("; '{}' only looks like it, and is id:{}", similar->name, similar->id);
    return make_error(error);
}

}  // namespace

Result<PlayerInfo> select_player(sql::Database& database, std::string_view selector) {
    selector = trim_whitespace(selector);
    if (!is_sanitised(selector)) return make_error("a player's name, id or URL is plain UTF-8 text");
    const std::string_view value = selector.substr(selector.find(':') + 1);
    if (selector.starts_with("name:")) return select_by_name(database, value);
    if (selector.starts_with("key:")) return select_by_key(database, value);
    if (selector.starts_with("id:")) {
        if (const auto player = find_player_by_id_text(database, value)) return *player;
        return make_error(std::format("no player has the id '{}'", value));
    }

    Result<PlayerInfo> named = select_by_name(database, selector);
    const auto identified = find_player_by_id_or_url(database, selector);
    if (!identified) return named;
    if (!named || named->id == identified->id) return *identified;
    return make_error(
        std::format("'{}' is the name of id:{}, and also identifies {}, who is id:{}; give one of those ids",
                    selector, named->id, identified->name, identified->id));
}

std::string parse_run_selector(std::string_view selector) {
    return std::string(find_url_part(selector, "/runs/").value_or(selector));
}

}  // namespace stampede::server
