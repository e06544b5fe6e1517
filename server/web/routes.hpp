#pragma once

#include <optional>
#include <span>

#include "server/web/resources.hpp"

namespace stampede::server {

struct Route {
    /// A path in which `{id}` matches any one segment.
    std::string_view pattern;
    HttpResponse (*handler)(const RequestContext&);
};

std::span<const Route> get_api_routes();
std::span<const Route> get_page_routes();

HttpResponse make_json_response(const json::object& resource, int max_age = 0);
HttpResponse make_download_response(std::string content_type, std::string body, const std::string& file_name);

HttpResponse make_api_error(const HttpError& error);
HttpResponse make_error_page(const HttpError& error);

/// Finds a style sheet, a script, an image or the OpenAPI document.
std::optional<HttpResponse> find_asset(std::string_view path);
std::optional<HttpResponse> find_game_asset(const HttpRequest& request);

}  // namespace stampede::server
