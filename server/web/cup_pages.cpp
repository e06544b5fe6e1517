#include "server/web/cup_pages.hpp"

#include <format>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/util/format.hpp"
#include "server/web/csv.hpp"
#include "server/web/cup_resources.hpp"
#include "server/web/routes.hpp"
#include "server/web/templates.hpp"

namespace stampede::server {
namespace {

constexpr int front_page_cup_count = 5;
constexpr int listed_cup_count = 20;

std::string format_cup_csv(const json::object& cup) {
    // Without the byte order mark, Excel decodes names in the system's code page.
    std::string csv = "\uFEFFrank,name,player_id,points";
    for (std::size_t number = 1; number <= cup.at("races").as_array().size(); ++number)
        csv += std::format(",race_{0}_place,race_{0}_points,race_{0}_run_id", number);
    for (const json::value& standing : cup.at("standings").as_array()) {
        csv += std::format("\r\n{},{},{},{}", standing.at("rank").as_int64(),
                           format_csv_text(standing.at("name").as_string().c_str()),
                           standing.at("player_id").as_int64(), standing.at("points").as_int64());
        for (const json::value& result : standing.at("results").as_array()) {
            if (result.is_null()) {
                csv += ",,,";
                continue;
            }
            const json::string* run_id = result.at("run_id").if_string();
            csv += std::format(",{},{},{}", result.at("place").as_int64(), result.at("points").as_int64(),
                               run_id != nullptr ? run_id->c_str() : "");
        }
    }
    return csv + "\r\n";
}

/// "2 d 03:04:05", as assets/countdown.js writes it.
std::string format_countdown(std::chrono::seconds duration) {
    const auto days = std::chrono::floor<std::chrono::days>(duration);
    return std::format("{}{:%T}", days.count() > 0 ? std::format("{} d ", days.count()) : "",
                       duration - days);
}

json::object make_cups_model(const RequestContext& context, int limit) {
    json::object model = make_cups_resource(context, limit);
    for (json::value& cup : model["scheduled"].as_array()) {
        const std::chrono::seconds duration(cup.at("seconds_left").as_int64());
        cup.as_object()["countdown"] = format_countdown(duration);
    }
    return model;
}

}  // namespace

HttpResponse handle_cup_export(const RequestContext& context) {
    constexpr std::string_view extension = ".csv";
    if (!context.id.ends_with(extension))
        return make_json_response(make_cup_resource(context.database, context.id));
    const std::string id = context.id.substr(0, context.id.size() - extension.size());
    return make_download_response("text/csv; charset=utf-8",
                                  format_cup_csv(make_cup_resource(context.database, id)),
                                  "cup-" + context.id);
}

HttpResponse handle_cups_export(const RequestContext& context) {
    return make_json_response(make_cups_resource(context, listed_cup_count));
}

HttpResponse handle_cup_page(const RequestContext& context) {
    json::object model = make_cup_resource(context.database, context.id);
    const bool is_knockout = model.at("format") == "knockout";
    for (json::value& race : model["races"].as_array()) {
        const std::string label =
            race.at("advance_count") == 1
                ? "Final"
                : std::format("{} {}", is_knockout ? "Round" : "Race", json::serialize(race.at("number")));
        race.as_object()["label"] = label;
    }
    for (json::value& standing : model["standings"].as_array()) {
        for (json::value& result : standing.at("results").as_array()) {
            // A template would look a missing field up in the standing.
            if (result.is_null()) {
                result = json::object{{"place", nullptr}};
                continue;
            }
            const std::string ordinal = format_ordinal(result.at("place").as_int64());
            result.as_object()["ordinal"] = ordinal;
        }
    }
    model["is_knockout"] = is_knockout;
    const bool is_unfinished = model.at("status") == "unfinished";
    const bool is_under_way = !is_unfinished && model.at("status") != "finished";
    model["is_unfinished"] = is_unfinished;
    model["is_under_way"] = is_under_way;
    return render_page("cup", is_knockout ? "Knockout" : "Cup", model);
}

HttpResponse handle_cups_page(const RequestContext& context) {
    return render_page("cups", "Cups", make_cups_model(context, listed_cup_count));
}

json::object make_front_cups_model(const RequestContext& context) {
    return make_cups_model(context, front_page_cup_count);
}

}  // namespace stampede::server
