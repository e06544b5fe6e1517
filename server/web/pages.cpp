// The HTML pages. Each renders an API resource, with links added, through a template.
#include <array>
#include <format>
#include <ranges>

#include <boost/json/value.hpp>

#include "common/util/format.hpp"
#include "server/storage/calendar.hpp"
#include "server/web/board_page.hpp"
#include "server/web/chart.hpp"
#include "server/web/cup_pages.hpp"
#include "server/web/embedded.hpp"
#include "server/web/play_pages.hpp"
#include "server/web/routes.hpp"
#include "server/web/templates.hpp"

namespace stampede::server {
namespace {

HttpResponse handle_front_page(const RequestContext& context) {
    constexpr int entry_count = 10;
    const BoardSelection selection = BoardSelection::from_summary(find_busiest_board(context.database));
    json::object model =
        make_board_resource(context.database, Query("/"), selection, {.board_size = entry_count});
    model["board_url"] = selection.make_page_url();
    model["recent"] = make_recent_resource(context);
    model["cup_list"] = make_front_cups_model(context);
    model["address"] = get_join_address(context);
    return render_page("front", "Leaderboard", model);
}

std::string make_course_url(const StoredRun& run) {
    const Board board = run.facts.make_board(Board::Course{run.facts.course.seed});
    return BoardSelection::from_summary({board}).make_page_url();
}

HttpResponse handle_run_page(const RequestContext& context) {
    const StoredRun run = require_run(context);
    json::object model = make_race_resource(context.database, run.race_id);
    for (json::value& race_run : model["runs"].as_array())
        race_run.as_object()["highlighted"] = race_run.at("run_id").as_string() == run.id;
    model["run"] = make_run_resource(run);
    if (!get_game_version().empty()) model["game_version"] = get_game_version();
    model["place_ordinal"] = format_ordinal(run.place);
    model["course_url"] = make_course_url(run);
    model["address"] = get_join_address(context);
    return render_page("run", std::format("{}: {}", run.name, model["run"].at("result").as_string().c_str()),
                       model);
}

HttpResponse handle_race_page(const RequestContext& context) {
    json::object model = make_race_resource(context.database, context.id);
    const StoredRun winner = load_race_runs(context.database, context.id).front();
    model["winner_run"] = winner.id;
    model["course_url"] = make_course_url(winner);
    return render_page("race", "Race", model);
}

HttpResponse handle_player_page(const RequestContext& context) {
    const PlayerHistory history = load_player_history(context);
    json::object model = make_player_resource(context, history);
    model["chart"] = make_progress_chart(context.database, history.runs);
    for (const auto& [resource, run] : std::views::zip(model["runs"].as_array(), history.runs))
        resource.as_object()["game"] = run.facts.make_board({}).get_game_title();
    return render_page("player", model["name"].as_string().c_str(), model);
}

constexpr std::array<Route, 14> page_route_table{{
    {"/", handle_front_page},
    {"/boards", handle_board_page},
    {"/daily",
     [](const RequestContext& context) {
         return render_page("daily", "Daily course", make_daily_resource(context));
     }},
    {"/cups", handle_cups_page},
    {"/cups/{id}", handle_cup_page},
    {"/runs/{id}", handle_run_page},
    {"/races/{id}", handle_race_page},
    {"/players/{id}", handle_player_page},
    {"/lobbies",
     [](const RequestContext& context) {
         return render_page("lobbies", "Live lobbies", make_lobbies_resource(context));
     }},
    {"/play", handle_play_redirect},
    {"/play/{id}", handle_play_redirect},
    {"/watch/{id}", handle_play_redirect},
    {"/join", handle_join_page},
    {"/join/{id}", handle_join_page},
}};

const char* get_error_title(unsigned status) {
    switch (status) {
        case 400: return "Bad request";
        case 401: return "Password needed";
        case 403: return "Not allowed";
        case 404: return "Not found";
        case 429: return "Too many requests";
        case 503: return "Temporarily unavailable";
        default: return status < 500 ? "Request refused" : "Server error";
    }
}

}  // namespace

std::span<const Route> get_page_routes() {
    return page_route_table;
}

HttpResponse make_error_page(const HttpError& error) {
    HttpResponse response = render_page("error", get_error_title(error.status),
                                        {{"status", error.status}, {"message", error.what()}});
    response.status = error.status;
    return response;
}

}  // namespace stampede::server
