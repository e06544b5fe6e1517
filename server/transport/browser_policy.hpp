// Where a browser may use plain HTTP, and which pages may open the game's WebSocket. Both are judged by the
// host that was dialled, since a container does not see its callers' addresses.
#pragma once

#include <string>
#include <string_view>

#include "common/util/result.hpp"
#include "server/transport/http.hpp"

namespace stampede::server {

/// Whether `request` used plain HTTP to a host outside the local network, where a password or a player's key
/// could be read or a script injected.
bool requires_https(const HttpRequest& request);

/// The origin that `request` dialled, with HTTPS if it requires that. Empty if its host is missing or
/// invalid.
std::string get_game_origin(const HttpRequest& request);

/// The same for a native client, which uses TLS whatever a browser would.
std::string get_native_game_origin(const HttpRequest& request, bool is_proxied);

/// Checks the Origin header of a WebSocket request. The error is the text of the refusal.
Result<> check_page_origin(const HttpRequest& request, std::string_view origin_header);

}  // namespace stampede::server
