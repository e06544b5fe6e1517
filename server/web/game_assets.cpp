// The files of the browser game: compressed, and cached for as long as their URL has the current version.
#include <array>
#include <format>
#include <utility>

#include "server/web/embedded.hpp"
#include "server/web/routes.hpp"

namespace stampede::server {
namespace {

constexpr int versioned_max_age = 365 * 24 * 3600;
constexpr std::array<std::pair<std::string_view, const char*>, 3> game_content_types{{
    {"game.css", "text/css; charset=utf-8"},
    {"game.js", "text/javascript; charset=utf-8"},
    {"game.wasm", "application/wasm"},
}};

}  // namespace

std::optional<HttpResponse> find_game_asset(const HttpRequest& request) {
    constexpr std::string_view prefix = "/assets/";
    const std::string_view version = get_game_version();
    if (version.empty() || !request.get_path().starts_with(prefix)) return std::nullopt;
    const std::string_view name = request.get_path().substr(prefix.size());
    if (name == "game-version")
        return HttpResponse{.content_type = "text/plain", .body = std::string(version)};

    for (const auto& [file_name, content_type] : game_content_types) {
        if (name != file_name) continue;
        const std::string stored_name = std::format("{}{}", name, request.accepts_gzip ? ".gz" : "");
        HttpResponse response{
            .content_type = content_type,
            .body = std::string(get_embedded_files().at(stored_name)),
            // A stale page still gets a script, which then reloads it.
            .max_age = request.target.ends_with(std::format("?v={}", version)) ? versioned_max_age : 0,
            .etag = std::format("\"{}-{}\"", version, stored_name),
            .headers = {{"Vary", "Accept-Encoding"}}};
        if (request.accepts_gzip) response.headers.emplace_back("Content-Encoding", "gzip");
        return response;
    }
    return std::nullopt;
}

}  // namespace stampede::server
