// The pages that lead into a race: the browser game, and the invitation to it.
#pragma once

#include <string>

#include "server/web/resources.hpp"

namespace stampede::server {

/// The page of the browser game, which needs no database. It explains itself if the game was not built.
HttpResponse make_play_page();

/// /play, /play/{id} and /watch/{id}, on a server that runs no races: redirects to one that does.
HttpResponse handle_play_redirect(const RequestContext& context);
/// /join and /join/{id}. The caller has checked that the lobby is open.
HttpResponse handle_join_page(const RequestContext& context);

/// The argument for `stampede --join`. It comes from the Host header, since the server may not know its
/// public address.
std::string get_join_address(const RequestContext& context);

}  // namespace stampede::server
