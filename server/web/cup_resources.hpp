// The cups' resources. None of them contains a private lobby's code.
#pragma once

#include <string>

#include <boost/json/array.hpp>

#include "server/web/resources.hpp"

namespace stampede::server {

/// Throws an `HttpError` with status 404 for an unknown `id`.
json::object make_cup_resource(sql::Database& database, const std::string& id);
/// The latest `limit` cups, and the next start of each scheduled one.
json::object make_cups_resource(const RequestContext& context, int limit);
/// The player's ranks in their latest cups.
json::array make_player_cups_resource(sql::Database& database, PlayerId player);
/// Puts the winners of the latest cups at the front of the `series` of `recent`, from `make_recent_resource`.
json::object add_cup_winners(sql::Database& database, json::object recent);

}  // namespace stampede::server
