// A web request and its response, free of the library that carries them.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace stampede::server {

struct HttpRequest {
    /// The path and query, as sent.
    std::string target;
    /// HOST[:PORT], as the browser dialled it.
    std::string host;
    /// The browser used https.
    bool secure = false;
    bool accepts_gzip = false;

    /// `target` without its query.
    [[nodiscard]] std::string_view get_path() const {
        return std::string_view(target).substr(0, target.find('?'));
    }
};

/// What a request offers for the server's password.
struct HttpCredentials {
    std::string password;
    /// The Cookie header.
    std::string cookies;
    /// The user name and the User-Agent header.
    std::string client_id;
};

struct HttpResponse {
    unsigned status = 200;
    std::string content_type;
    std::string body;
    /// For how many seconds a browser may use it without asking again.
    int max_age = 0;
    /// Set for a response that may be answered with "not modified".
    std::string etag;
    std::vector<std::pair<std::string, std::string>> headers;
};

/// Not permanent, since a browser would remember that after the server's configuration has changed.
inline HttpResponse make_redirect_response(const std::string& url) {
    return {.status = 302,
            .content_type = "text/plain; charset=utf-8",
            .body = "See " + url + "\n",
            .headers = {{"Location", url}}};
}

/// Thrown by a route to refuse a request.
struct HttpError : std::runtime_error {
    HttpError(unsigned code, const std::string& message, std::string bad_parameter = {})
        : std::runtime_error(message), status(code), parameter(std::move(bad_parameter)) {}

    unsigned status;
    std::string parameter;
};

}  // namespace stampede::server
