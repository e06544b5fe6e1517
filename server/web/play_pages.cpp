#include "server/web/play_pages.hpp"

#include <format>

#include <boost/json/value.hpp>

#include "common/util/qr_code.hpp"
#include "common/util/site_url.hpp"
#include "server/storage/fleet.hpp"
#include "server/transport/browser_policy.hpp"
#include "server/web/embedded.hpp"
#include "server/web/routes.hpp"
#include "server/web/templates.hpp"

namespace stampede::server {
namespace {

/// The lobby code in the path, in its canonical form; empty if there is none.
std::string parse_path_code(const RequestContext& context) {
    if (context.id.empty()) return "";
    const auto code = parse_lobby_code(context.id);
    if (!code) throw HttpError(404, code.error() + ".");
    return *code;
}

}  // namespace

std::string get_join_address(const RequestContext& context) {
    if (context.config.leaderboard_only) {
        const std::string address = find_game_server(context.database);
        return address.empty() ? "HOST" : address;
    }
    // Plain HTTP with no port used port 80, which the game cannot use, so no port is shown and the game
    // probes for one.
    const auto requested_address = parse_address(
        std::format("{}://{}", context.request.secure ? "https" : "http", context.request.host));
    if (!requested_address) return "HOST";
    return Address{requested_address->host,
                   requested_address->port == default_port ? std::nullopt : requested_address->port}
        .to_string();
}

HttpResponse make_play_page() {
    if (get_game_version().empty()) {
        return make_error_page(
            {501,
             "This server was built without the WebAssembly tools, so it has no browser game. Its host can add it with './run server', or use the Docker image. The desktop and terminal games can join."});
    }
    return render_document("play", {{"game_version", get_game_version()}});
}

HttpResponse handle_play_redirect(const RequestContext& context) {
    const auto server = parse_address(find_game_server(context.database));
    if (!server)
        throw HttpError(503, "This is only a leaderboard, and no server is racing on it at the moment.");
    if (context.query.get_path().front() == "watch")
        return make_redirect_response(format_game_origin(*server) + "/watch/" + parse_path_code(context));
    return make_redirect_response(format_play_url(format_game_origin(*server), parse_path_code(context)) +
                                  context.request.target.substr(context.request.get_path().size()));
}

HttpResponse handle_join_page(const RequestContext& context) {
    const std::string code = parse_path_code(context);
    const std::string origin = context.config.origins.choose_origin(get_game_origin(context.request));
    const std::string play_url = format_play_url(origin, code);

    json::object model = make_lobbies_resource(context);
    model["address"] = get_join_address(context);
    model["play_url"] = play_url;
    model["play_path"] = format_play_url("", code);
    if (const auto site = parse_address(origin); site && !is_loopback_host(site->host)) {
        const QrCode qr_code(play_url);
        model["qr_code"] = {{"size", qr_code.get_size()}, {"path", qr_code.format_svg_path()}};
    }
    if (!code.empty()) model["lobby_code"] = code;
    if (!context.config.downloads_url.empty()) model["downloads"] = context.config.downloads_url;
    return render_page("join", "Join a race", model);
}

}  // namespace stampede::server
