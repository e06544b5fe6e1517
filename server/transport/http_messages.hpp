// Conversions between Beast's HTTP messages and the server's own types.
#pragma once

#include <memory>
#include <string>

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/span_body.hpp>

#include "server/transport/http.hpp"

namespace stampede::server {

using BeastRequest = boost::beast::http::request<boost::beast::http::empty_body>;
using BeastResponse = boost::beast::http::response<boost::beast::http::span_body<const char>>;

/// The error response for an invalid `request`; null for a valid one. A native client's WebSocket must
/// come by TLS, through a proxy that the host named, or over loopback.
std::shared_ptr<const HttpResponse> validate_request(const BeastRequest& request,
                                                     boost::system::error_code read_error, bool complete,
                                                     bool is_secure, bool is_proxied, bool is_loopback_peer);

/// Forwarding headers are trusted only if `proxied`.
HttpRequest to_request(const BeastRequest& request, bool secure, bool proxied);
/// The password is from HTTP Basic, whatever the user name; empty if there is none.
HttpCredentials parse_credentials(const BeastRequest& request);
/// Every X-Forwarded-For header, joined.
std::string get_forwarded_for(const BeastRequest& request);

/// Its body points into `response`.
BeastResponse to_response(const BeastRequest& request, const HttpResponse& response, bool keep_alive);

}  // namespace stampede::server
