// The JSON API, which assets/openapi.json describes.
#include <format>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/util/format.hpp"
#include "server/web/csv.hpp"
#include "server/web/cup_pages.hpp"
#include "server/web/cup_resources.hpp"
#include "server/web/routes.hpp"

namespace stampede::server {
namespace {

constexpr int max_page_size = 200;
constexpr int max_export_size = 10'000;
/// In seconds. A run changes only if its player is renamed or it is removed.
constexpr int run_max_age = 60;

}  // namespace

HttpResponse make_json_response(const json::object& resource, int max_age) {
    return {.content_type = "application/json", .body = json::serialize(resource), .max_age = max_age};
}

HttpResponse make_download_response(std::string content_type, std::string body,
                                    const std::string& file_name) {
    return {.content_type = std::move(content_type),
            .body = std::move(body),
            .headers = {{"Content-Disposition", std::format("attachment; filename=\"{}\"", file_name)}}};
}

namespace {

/// "stampede-sprint-standard-humans-week-2027-01-04.csv"
std::string make_csv_file_name(const BoardSelection& selection, bool is_search) {
    const Parameters parameters = selection.to_parameters();
    std::string name = "stampede";
    for (const std::string_view key : {"mode", "difficulty", "players", "period", "date", "seed", "rules"}) {
        const std::string& value = parameters.at(std::string(key));
        if (!value.empty() && (key == "period" || !selection.board.is_rating()))
            name += std::format("-{}{}", key == "rules" ? key : "", value);
    }
    return name + (is_search ? "-search.csv" : ".csv");
}

std::string format_csv_row(const json::value& entry, const Board& board) {
    const std::string start = std::format("{},{}", entry.at("rank").as_int64(),
                                          format_csv_text(entry.at("name").as_string().c_str()));
    if (board.is_rating()) return std::format("{},{}\r\n", start, entry.at("rating").as_int64());
    const bool has_time = !entry.at("time_ms").is_null();
    return std::format("{},{},{},\"{}\",{},{}\r\n", start, entry.at("score").as_int64(),
                       has_time ? json::serialize(entry.at("time_ms")) : "",
                       entry.at("run_id").as_string().c_str(),
                       has_time ? format_time(entry.at("time_ms").to_number<int>()) : "",
                       entry.at("date").as_string().c_str());
}

HttpResponse handle_board_csv(const RequestContext& context) {
    const BoardSelection selection = parse_board_selection(context);
    const auto search = context.query.get_text("q");
    const json::object board = make_board_resource(context.database, context.query, selection,
                                                   {max_export_size, max_export_size, max_export_size});
    // Without the byte order mark, Excel decodes names in the system's code page.
    std::string csv = "\uFEFF";
    csv +=
        selection.board.is_rating() ? "rank,name,rating\r\n" : "rank,name,score,time_ms,run_id,time,date\r\n";
    for (const json::value& entry : board.at("entries").as_array())
        csv += format_csv_row(entry, selection.board);
    HttpResponse response = make_download_response("text/csv; charset=utf-8", std::move(csv),
                                                   make_csv_file_name(selection, search.has_value()));
    if (const json::string* next = board.at("next").if_string()) {
        Parameters next_parameters = selection.to_parameters();
        next_parameters["after"] = next->c_str();
        next_parameters["q"] = search.value_or("");
        response.headers.emplace_back(
            "Link", std::format("<{}>; rel=\"next\"", make_url("/api/v1/leaderboard.csv", next_parameters)));
    }
    return response;
}

HttpResponse handle_replay_download(const RequestContext& context) {
    StoredRun run = require_run(context);
    HttpResponse response = make_download_response("application/octet-stream", std::move(run.replay),
                                                   run.id + replay::file_extension);
    response.max_age = run_max_age;
    return response;
}

constexpr std::array<Route, 13> api_route_table{{
    {"/api/v1/leaderboard",
     [](const RequestContext& context) {
         return make_json_response(make_board_resource(
             context.database, context.query, parse_board_selection(context), {.max_size = max_page_size}));
     }},
    {"/api/v1/leaderboard.csv", handle_board_csv},
    {"/api/v1/cups", handle_cups_export},
    {"/api/v1/cups/{id}", handle_cup_export},
    {"/api/v1/runs/{id}",
     [](const RequestContext& context) {
         return make_json_response(make_run_resource(require_run(context)), run_max_age);
     }},
    {"/api/v1/runs/{id}/replay", handle_replay_download},
    {"/api/v1/runs/{id}/playback",
     [](const RequestContext& context) { return make_json_response(make_playback_resource(context)); }},
    {"/api/v1/races",
     [](const RequestContext& context) {
         return make_json_response(add_cup_winners(context.database, make_recent_resource(context)));
     }},
    {"/api/v1/races/{id}",
     [](const RequestContext& context) {
         return make_json_response(make_race_resource(context.database, context.id));
     }},
    {"/api/v1/races/{id}/replays",
     [](const RequestContext& context) { return make_json_response(make_replays_resource(context)); }},
    {"/api/v1/players/{id}",
     [](const RequestContext& context) {
         return make_json_response(make_player_resource(context, load_player_history(context)));
     }},
    {"/api/v1/lobbies",
     [](const RequestContext& context) { return make_json_response(make_lobbies_resource(context)); }},
    {"/api/v1/daily",
     [](const RequestContext& context) { return make_json_response(make_daily_resource(context)); }},
}};

}  // namespace

std::span<const Route> get_api_routes() {
    return api_route_table;
}

HttpResponse make_api_error(const HttpError& error) {
    HttpResponse response = make_json_response(
        {{"error", error.what()},
         {"parameter", error.parameter.empty() ? json::value() : json::value(error.parameter)}});
    response.status = error.status;
    return response;
}

}  // namespace stampede::server
