#include "server/web/board_page.hpp"

#include <chrono>
#include <format>
#include <limits>
#include <utility>
#include <vector>

#include <boost/json/value.hpp>

#include "server/web/templates.hpp"

namespace stampede::server {
namespace {

std::string make_board_url(Parameters parameters, const Parameters& overrides,
                           std::string_view path = "/boards") {
    for (const auto& [name, value] : overrides) parameters[name] = value;
    const bool centres_on_player = !parameters["around"].empty() && parameters["q"].empty() &&
                                   parameters["after"].empty() && parameters["before"].empty();
    return make_url(path, parameters) + (centres_on_player ? "#marked" : "");
}

json::object make_tab_group(const Parameters& current, const char* name,
                            const std::vector<std::pair<std::string, std::string>>& choices) {
    json::array links;
    for (const auto& [value, label] : choices) {
        Parameters overrides{{name, value}};
        if (std::string_view(name) == "period") overrides["seed"] = "";
        // Versions are numbered per mode, so another mode may not have the selected one.
        if (std::string_view(name) == "mode" && current.at(name) != value) overrides["rules"] = "";
        links.push_back({{"label", label},
                         {"url", make_board_url(current, overrides)},
                         {"current", current.at(name) == value}});
    }
    return {{"group", name}, {"links", links}};
}

json::array make_board_tabs(const BoardSelection& selection, Parameters current) {
    json::array groups;
    groups.emplace_back(make_tab_group(current, "period",
                                       {{"all", "All time"},
                                        {"week", "Week"},
                                        {"day", "Day"},
                                        {"daily", "Daily course"},
                                        {"rating", "Skill rating"}}));
    if (selection.board.is_rating()) return groups;
    groups.emplace_back(make_tab_group(current, "mode", {{"sprint", "Sprint"}, {"survival", "Survival"}}));
    groups.emplace_back(make_tab_group(
        current, "difficulty",
        {{"relaxed", "Relaxed"}, {"standard", "Standard"}, {"brutal", "Brutal"}, {"classic", "Classic"}}));
    groups.emplace_back(make_tab_group(current, "players", {{"humans", "People"}, {"bots", "Bots"}}));
    if (const sim::RulesVersion current_version = sim::get_current_rule_set(selection.board.mode).version;
        current_version > 1) {
        std::vector<std::pair<std::string, std::string>> versions;
        for (sim::RulesVersion rules = current_version; rules > 0; --rules)
            versions.emplace_back(std::to_string(rules), std::format("Rules {}", rules));
        current["rules"] = std::to_string(selection.board.rules_version);
        groups.emplace_back(make_tab_group(current, "rules", versions));
    }
    return groups;
}

/// The boards of the same period as `selection` that have entries.
std::vector<BoardSummary> list_sibling_boards(sql::Database& database, const BoardSelection& selection) {
    std::vector<BoardSummary> summaries = list_boards(database, selection.board.period);
    if (selection.period == BoardSelection::Period::daily) {
        for (BoardSummary& summary : summaries) summary.daily_date = selection.date;
    }
    return summaries;
}

/// Like `parse_board_selection`, but what the request leaves open is chosen so that the board has entries.
BoardSelection select_page_board(const RequestContext& context) {
    const BoardSelection requested = parse_board_selection(context);
    if (context.query.has_any({"mode", "difficulty", "players", "rules"})) return requested;
    if (!context.query.has_any({"period"}))
        return BoardSelection::from_summary(find_busiest_board(context.database));
    if (Ranking(context.database, requested.board).size() > 0) return requested;
    const auto siblings = list_sibling_boards(context.database, requested);
    return siblings.empty() ? requested : BoardSelection::from_summary(siblings.front());
}

/// The parameters that the page's links keep: the board, the search, the marked player and the date.
Parameters collect_view_parameters(const Query& query, const BoardSelection& selection) {
    Parameters parameters = selection.to_parameters();
    for (const char* name : {"q", "around"}) parameters[name] = query.get_text(name).value_or("");
    // As requested, so that it survives a visit to a week or to a board that has no date.
    if (const auto date = query.get_date("date"); date && *date <= get_current_date())
        parameters["date"] = format_date(*date);
    return parameters;
}

void add_navigation(json::object& model, const BoardSelection& selection, const Parameters& view) {
    model["tabs"] = make_board_tabs(selection, view);
    json::array hidden_fields;
    for (const auto& [name, value] : view) {
        if (!value.empty() && name != "q") hidden_fields.push_back({{"field", name}, {"value", value}});
    }
    model["hidden"] = std::move(hidden_fields);
    for (const auto& [field, parameter] : {std::pair("previous", "before"), std::pair("next", "after")}) {
        if (model.at(field).is_null()) continue;
        const std::string url = make_board_url(view, {{parameter, model.at(field).as_string().c_str()}});
        model[std::format("{}_url", field)] = url;
    }
    if (model.contains("previous_url") || !view.at("q").empty())
        model["top_url"] = make_board_url(view, {{"q", ""}, {"around", ""}});
    if (selection.date) {
        const std::chrono::days step(selection.period == BoardSelection::Period::week ? 7 : 1);
        model["earlier_url"] = make_board_url(view, {{"date", format_date(*selection.date - step)}});
        if (const Date later = *selection.date + step; later <= get_current_date())
            model["later_url"] = make_board_url(view, {{"date", format_date(later)}});
    }
    model["csv_url"] =
        make_board_url(selection.to_parameters(), {{"q", view.at("q")}}, "/api/v1/leaderboard.csv");
}

}  // namespace

HttpResponse handle_board_page(const RequestContext& context) {
    const Query& query = context.query;
    const BoardSelection selection = select_page_board(context);
    const Parameters view = collect_view_parameters(query, selection);
    const PlayerId marked_player = parse_marked_player(query);
    json::object model = make_board_resource(context.database, query, selection, {});

    const bool has_cursor = query.has_any({"after", "before"});
    if (model.at("entries").as_array().empty() && marked_player != 0 && !has_cursor &&
        !query.has_any({"q"})) {
        // The player is not on this board, so the page says so above the board's top.
        json::value elsewhere = std::move(model.at("elsewhere"));
        model = make_board_resource(context.database, Query("/"), selection, {});
        model["is_marked_player_unknown"] = elsewhere.as_array().empty();
        model["elsewhere"] = std::move(elsewhere);
    }
    for (json::value& value : model.at("entries").as_array()) {
        json::object& entry = value.as_object();
        const PlayerId player = entry.at("player_id").as_int64();
        entry["highlighted"] = player == marked_player;
        if (query.has_any({"q"}))
            entry["row_url"] = make_board_url(view, {{"q", ""}, {"around", std::to_string(player)}});
    }
    if (const auto search = query.get_text("q")) model["search"] = *search;
    const bool is_board_empty = model.at("total") == 0;
    model["is_past_end"] =
        !is_board_empty &&
        (has_cursor || query.get_number("offset", 0, 0, std::numeric_limits<int>::max()) > 0);
    if (is_board_empty || selection.period == BoardSelection::Period::daily) {
        auto siblings = list_sibling_boards(context.database, selection);
        std::erase_if(siblings, [&](const BoardSummary& summary) {
            return summary.board.get_name() == selection.board.get_name();
        });
        model["other_boards"] = make_board_links(siblings);
    }
    add_navigation(model, selection, view);
    return render_page("board", selection.get_title(), model);
}

}  // namespace stampede::server
