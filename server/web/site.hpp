// The web pages and the API, as functions from a request to a response.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/protocol/messages.hpp"
#include "server/leaderboard/cup_schedule.hpp"
#include "server/model/site_origins.hpp"
#include "server/storage/sql.hpp"
#include "server/transport/http.hpp"

namespace stampede::server {

struct SiteConfig {
    /// The daily seeds are derived from it.
    std::string secret;
    /// The URL from which the game can be downloaded; empty if there is none.
    std::string downloads_url;
    /// This process runs no races, so its pages give the address of a server that does.
    bool leaderboard_only = false;
    SiteOrigins origins;
    std::vector<CupSchedule> cup_schedules;
};

/// Returns the response if `request` is for a static asset, which needs no database.
std::optional<HttpResponse> handle_static_request(const HttpRequest& request);

/// `lobbies` are the public lobbies to list. Throws only if a query on `database` fails.
HttpResponse handle_site_request(const SiteConfig& config, const HttpRequest& request,
                                 sql::Database& database, const protocol::LobbyList& lobbies = {});

/// The body is JSON for an API request, and otherwise an HTML page.
HttpResponse make_error_response(const HttpRequest& request, const HttpError& error);

}  // namespace stampede::server
