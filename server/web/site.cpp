#include "server/web/site.hpp"

#include <format>

#include "server/web/routes.hpp"

namespace stampede::server {
namespace {

bool is_api_request(const HttpRequest& request) {
    return request.target.starts_with("/api/");
}

/// If `path` matches `pattern`, returns the segment that matched `{id}`, or an empty string if it has none.
std::optional<std::string> match_route(std::string_view pattern, const std::vector<std::string>& path) {
    std::string id;
    for (const std::string& segment : path) {
        if (pattern.size() <= 1) return std::nullopt;
        const std::string_view expected_segment = pattern.substr(1, pattern.find('/', 1) - 1);
        if (expected_segment == "{id}") {
            id = segment;
        } else if (expected_segment != segment) {
            return std::nullopt;
        }
        pattern.remove_prefix(expected_segment.size() + 1);
    }
    return pattern.size() <= 1 ? std::optional(id) : std::nullopt;
}

HttpResponse add_etag(HttpResponse response) {
    response.etag = std::format("\"{:x}\"", std::hash<std::string>{}(response.body));
    return response;
}

}  // namespace

std::optional<HttpResponse> handle_static_request(const HttpRequest& request) {
    auto asset = find_asset(request.get_path());
    if (!asset) return find_game_asset(request);
    return add_etag(std::move(*asset));
}

HttpResponse handle_site_request(const SiteConfig& config, const HttpRequest& request,
                                 sql::Database& database, const protocol::LobbyList& lobbies) {
    try {
        const Query query(request.target);
        for (const Route& route : is_api_request(request) ? get_api_routes() : get_page_routes()) {
            if (auto id = match_route(route.pattern, query.get_path())) {
                return add_etag(route.handler({config, request, query, database, lobbies, std::move(*id)}));
            }
        }
        throw HttpError(404, "There is nothing at this address.");
    } catch (const HttpError& error) {
        return make_error_response(request, error);
    }
}

HttpResponse make_error_response(const HttpRequest& request, const HttpError& error) {
    return is_api_request(request) ? make_api_error(error) : make_error_page(error);
}

}  // namespace stampede::server
