#pragma once

#include <string>
#include <string_view>

#include "common/util/result.hpp"
#include "server/leaderboard/players.hpp"

namespace stampede::server {

/// Finds the one player that a host means by `selector`: an exact name in any case, an id, the URL of a
/// player's or a run's page, or one of `name:NAME`, `id:ID` and `key:HEX_PREFIX`. The error says if it could
/// mean two players, or only resembles a name.
Result<PlayerInfo> select_player(sql::Database& database, std::string_view selector);

/// The id in the URL of a run's page or resource; otherwise `selector` itself.
std::string parse_run_selector(std::string_view selector);

}  // namespace stampede::server
