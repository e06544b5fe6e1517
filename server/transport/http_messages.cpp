#include "server/transport/http_messages.hpp"

#include <format>

#include <boost/beast/http/error.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <openssl/evp.h>

#include "common/protocol/constants.hpp"
#include "common/util/bytes.hpp"
#include "server/transport/browser_policy.hpp"

namespace stampede::server {
namespace {

namespace http = boost::beast::http;

constexpr const char* content_security_policy =
    "default-src 'none'; style-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

std::shared_ptr<const HttpResponse> make_text_response(unsigned status, std::string_view text) {
    HttpResponse response{status, "text/plain; charset=utf-8", std::format("{}\n", text)};
    if (status == 405) response.headers.emplace_back("Allow", "GET, HEAD");
    return std::make_shared<const HttpResponse>(std::move(response));
}

}  // namespace

std::shared_ptr<const HttpResponse> validate_request(const BeastRequest& request,
                                                     boost::system::error_code read_error, bool complete,
                                                     bool is_secure, bool is_proxied, bool is_loopback_peer) {
    if (read_error == http::error::header_limit || read_error == http::error::buffer_overflow) {
        return make_text_response(431, "The request's headers are over the limit of 8 KiB.");
    }
    if (read_error) return make_text_response(400, "That is not an HTTP request.");
    if (request.method() != http::verb::get && request.method() != http::verb::head) {
        return make_text_response(405, "Everything here is read-only: use GET.");
    }
    if (!complete) return make_text_response(400, "A request here has no body.");

    const bool upgrade = boost::beast::websocket::is_upgrade(request);
    if (request.target() != protocol::websocket_path)
        return upgrade ? make_text_response(404, "The game's WebSocket is at /play.") : nullptr;
    if (!upgrade && request.count(http::field::sec_websocket_key) == 0) return nullptr;
    if (!upgrade)
        return make_text_response(
            426,
            "That WebSocket request was not an upgrade. A proxy must pass on the Upgrade and Connection headers.");
    if (request.count(http::field::origin) != 0) {
        const Result<> allowed =
            check_page_origin(to_request(request, is_secure, is_proxied), request[http::field::origin]);
        return allowed ? nullptr : make_text_response(403, allowed.error());
    }
    if (!is_secure && !is_proxied && !is_loopback_peer)
        return make_text_response(
            403,
            "The server takes a WebSocket without TLS only from a proxy that its host has named with --trusted-proxy.");
    return nullptr;
}

HttpRequest to_request(const BeastRequest& request, bool secure, bool proxied) {
    HttpRequest converted{std::string(request.target()), std::string(request[http::field::host]), secure};
    if (proxied && request.count("X-Forwarded-Host") != 0) converted.host = request["X-Forwarded-Host"];
    // Any peer may claim HTTPS: a page cannot set this header, and a false claim exposes only its sender.
    if (request.count("X-Forwarded-Proto") != 0 && (proxied || !secure))
        converted.secure = request["X-Forwarded-Proto"] == "https";
    converted.accepts_gzip = http::ext_list(request[http::field::accept_encoding]).exists("gzip");
    return converted;
}

HttpCredentials parse_credentials(const BeastRequest& request) {
    constexpr std::string_view scheme = "Basic ";
    const std::string_view header = request[http::field::authorization];
    if (!boost::beast::iequals(header.substr(0, scheme.size()), scheme)) return {};
    const std::string_view encoded = header.substr(scheme.size());
    Bytes decoded(encoded.size(), '\0');
    if (EVP_DecodeBlock(as_writable_bytes(decoded), as_unsigned_bytes(encoded),
                        static_cast<int>(encoded.size())) < 0)
        return {};
    decoded.resize(std::min(decoded.find('\0'), decoded.size()));
    const std::size_t password_start = decoded.find(':') + 1;
    return {decoded.substr(password_start), std::string(request[http::field::cookie]),
            decoded.substr(0, password_start) + std::string(request[http::field::user_agent])};
}

std::string get_forwarded_for(const BeastRequest& request) {
    std::string hops;
    for (auto [header, end] = request.equal_range("X-Forwarded-For"); header != end; ++header) {
        hops += (hops.empty() ? "" : ",") + std::string(header->value());
    }
    return hops;
}

BeastResponse to_response(const BeastRequest& request, const HttpResponse& response, bool keep_alive) {
    const bool unchanged = !response.etag.empty() &&
                           std::string_view(request[http::field::if_none_match]).contains(response.etag);
    BeastResponse reply;
    reply.result(unchanged ? 304 : response.status);
    reply.keep_alive(keep_alive);
    reply.set(http::field::content_type, response.content_type);
    reply.set(http::field::cache_control,
              response.max_age > 0 ? std::format("max-age={}", response.max_age) : "no-cache");
    if (!response.etag.empty()) reply.set(http::field::etag, response.etag);
    reply.set("Content-Security-Policy", content_security_policy);
    reply.set("X-Content-Type-Options", "nosniff");
    reply.set("Referrer-Policy", "same-origin");
    for (const auto& [name, value] : response.headers) reply.set(name, value);
    if (unchanged) return reply;
    reply.content_length(response.body.size());
    if (request.method() != http::verb::head) reply.body() = {response.body.data(), response.body.size()};
    return reply;
}

}  // namespace stampede::server
