#include "server/web/resources.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <ranges>

#include <boost/json/value.hpp>

#include "common/util/format.hpp"
#include "common/util/text.hpp"
#include "server/leaderboard/ratings.hpp"
#include "server/storage/calendar.hpp"
#include "server/web/cup_resources.hpp"

namespace stampede::server {
namespace {

constexpr int recent_count = 8;

template <typename Enum, std::size_t name_count>
const char* get_enum_name(Enum value, const std::array<const char*, name_count>& names) {
    return names.at(static_cast<std::size_t>(value));
}

json::array make_runs_resource(const std::vector<StoredRun>& runs) {
    json::array resources;
    for (const StoredRun& run : runs) resources.emplace_back(make_run_resource(run));
    return resources;
}

json::value make_player_id(PlayerId player) {
    return player == 0 ? json::value() : player;
}

/// Adds to each of `resources` how much of the course the corresponding one of `runs` covered, if it did not
/// finish.
void add_progress(json::array& resources, const std::vector<StoredRun>& runs) {
    std::optional<int> finish_score;
    for (const auto& [resource, run] : std::views::zip(resources, runs)) {
        if (run.facts.get_result().is_rankable()) continue;
        if (!finish_score) {
            const sim::Course course(run.facts.course);
            finish_score = sim::to_score(course.get_speed_curve().get_distance(course.get_finish()));
        }
        resource.as_object()["progress_percent"] =
            std::min(100 * run.facts.outcome.score / *finish_score, 99);
    }
}

}  // namespace

StoredRun require_run(const RequestContext& context) {
    auto run = find_run(context.database, context.id);
    if (!run) throw HttpError(404, "There is no such run.", "id");
    return std::move(*run);
}

json::object make_run_resource(const StoredRun& run) {
    const RunFacts& facts = run.facts;
    const sim::Outcome& outcome = facts.outcome;
    const auto boards = get_boards_for_run(facts);
    json::value ghost_of;
    if (run.source)
        ghost_of = {{"run_id", run.source->run_id},
                    {"player_id", make_player_id(run.source->player)},
                    {"name", run.source->name}};
    json::value rating;
    if (run.rating)
        rating = {{"rating", run.rating->rating},
                  {"change", run.rating->change},
                  {"text", format_rating(run.rating->rating, run.rating->change)}};
    return {
        {"run_id", run.id},
        {"race_id", run.race_id},
        {"name", run.name},
        {"player_id", make_player_id(run.player)},
        {"kind", get_enum_name(facts.kind, std::array{"human", "bot", "filler", "ghost"})},
        {"mode", sim::get_name(facts.course.mode).data()},
        {"difficulty", sim::get_name(facts.course.difficulty).data()},
        {"rules", facts.course.rules_version},
        {"seed", std::to_string(facts.course.seed)},
        {"seeding", get_enum_name(facts.seeding, std::array{"fresh", "chosen", "daily"})},
        {"status", get_enum_name(outcome.status, std::array{"running", "finished", "crashed", "stopped"})},
        {"place", run.place},
        {"score", outcome.score},
        {"time_ms", outcome.time_ms > 0 ? json::value(outcome.time_ms) : nullptr},
        {"ticks", outcome.ticks},
        {"crashes", outcome.crashes},
        {"result", format_result(facts.get_result())},
        {"stopped_at", facts.get_result().is_rankable()
                           ? json::value()
                           : json::value(format_time(outcome.ticks * 1000 / sim::ticks_per_second))},
        {"ghost_of", ghost_of},
        {"rating_after", rating},
        {"unranked", boards ? json::value() : json::value(boards.error())},
        {"at", format_utc_time(run.timestamp)},
        {"local_time", format_local_time(run.timestamp)}};
}

json::object make_race_resource(sql::Database& database, const std::string& id) {
    const std::vector<StoredRun> runs = load_race_runs(database, id);
    if (runs.empty()) throw HttpError(404, "There is no such race.", "id");
    const StoredRun& first = runs.front();
    json::array run_resources = make_runs_resource(runs);
    add_progress(run_resources, runs);

    const RaceProgress progress = load_race_progress(database, first.race_number);
    // A server that is killed never stores the end of its races.
    const std::chrono::seconds max_race_duration(sim::max_run_ticks / sim::ticks_per_second);
    const bool is_running =
        !progress.has_ended && get_current_timestamp() - first.timestamp < max_race_duration;
    json::value leader;
    if (is_running && progress.leader)
        leader = {{"player_id", *progress.leader}, {"name", progress.leader_name.value_or("")}};
    return {{"race_id", first.race_id},
            {"is_running", is_running},
            {"is_incomplete", !progress.has_ended && !is_running},
            {"leader", leader},
            {"game", format_game(first.facts.course.mode, first.facts.course.difficulty)},
            {"seed", std::to_string(first.facts.course.seed)},
            {"local_time", format_local_time(first.timestamp)},
            {"runs", run_resources}};
}

PlayerHistory load_player_history(const RequestContext& context) {
    sql::Database& database = context.database;
    const auto player = find_player_by_id(database, parse_number<PlayerId>(context.id).value_or(0));
    if (!player || player->is_hidden) throw HttpError(404, "There is no such player.", "id");
    constexpr auto max_run_number = std::numeric_limits<std::int64_t>::max();
    PlayerHistory history{*player};
    if (const std::int64_t after = context.query.get_number("after", -1, 0, max_run_number); after >= 0) {
        history.runs = load_player_runs_after(database, player->id, after, default_page_size);
        std::ranges::reverse(history.runs);
    } else {
        history.runs = load_player_runs(database, player->id,
                                        context.query.get_number("before", max_run_number, 1, max_run_number),
                                        default_page_size);
    }
    if (history.runs.empty()) {
        history.has_newer = player->run_count > 0;
    } else {
        history.has_newer =
            !load_player_runs_after(database, player->id, history.runs.front().number, 1).empty();
        history.has_older = !load_player_runs(database, player->id, history.runs.back().number, 1).empty();
    }
    return history;
}

json::object make_player_resource(const RequestContext& context, const PlayerHistory& history) {
    const PlayerInfo& player = history.player;
    const std::int64_t newest_number = history.runs.empty() ? 0 : history.runs.front().number;
    json::value rating;
    if (const auto stored = find_rating(context.database, player.id)) {
        const BoardEntry entry =
            Ranking(context.database, {Board::SkillRating{}}).find_entry(player.id).value_or(BoardEntry{});
        rating = {{"rating", entry.value},
                  {"deviation", std::lround(stored->deviation)},
                  {"races", stored->races},
                  {"rank", entry.rank}};
    }
    return {{"player_id", player.id},
            {"name", player.name},
            {"joined", format_date(to_local_date(player.joined_at))},
            {"run_count", player.run_count},
            {"skill", rating},
            {"bests", make_bests_resource(load_all_time_bests(context.database, player.id))},
            {"daily_bests", make_bests_resource(load_daily_bests(context.database, player.id))},
            {"cups", make_player_cups_resource(context.database, player.id)},
            {"runs", make_runs_resource(history.runs)},
            {"previous", history.has_newer ? json::value(std::to_string(newest_number)) : nullptr},
            {"next", history.has_older ? json::value(std::to_string(history.runs.back().number)) : nullptr}};
}

json::object make_recent_resource(const RequestContext& context) {
    json::array races;
    for (const std::string& id : load_recent_race_ids(context.database, recent_count)) {
        const std::vector<StoredRun> runs = load_race_runs(context.database, id);
        const auto best = std::ranges::find_if(runs, [](const StoredRun& run) { return run.player != 0; });
        // Its only player may have been erased.
        if (best == runs.end()) continue;
        races.push_back(
            {{"race_id", id}, {"runners", runs.size()}, {"best_player", make_run_resource(*best)}});
    }
    json::array series;
    for (const StoredSeriesWin& win : load_recent_series_wins(context.database, recent_count)) {
        series.push_back({{"name", win.name},
                          {"player_id", win.player},
                          {"race_id", win.race_id},
                          {"races", win.races},
                          {"points", win.points},
                          {"local_time", format_local_time(win.timestamp)}});
    }
    return {{"races", races}, {"series", series}};
}

json::object make_lobbies_resource(const RequestContext& context) {
    json::array lobbies;
    for (const protocol::LobbyListing& lobby : context.lobbies.lobbies) {
        lobbies.push_back(
            {{"code", lobby.code},
             {"kind", get_enum_name(lobby.kind, std::array{"quick", "custom", "standing", "solo"})},
             {"mode", sim::get_name(lobby.mode).data()},
             {"difficulty", sim::get_name(lobby.difficulty).data()},
             {"racers", lobby.racers},
             {"seats", lobby.seats},
             {"racing", lobby.racing}});
    }
    json::object resource;
    resource["lobbies"] = std::move(lobbies);
    return resource;
}

json::object make_daily_resource(const RequestContext& context) {
    sql::Database& database = context.database;
    const Date today = get_current_date();
    std::vector<DailyCourse> courses;
    if (const auto after = context.query.get_date("after")) {
        courses = load_daily_courses_between(database, *after, today, default_page_size);
        std::ranges::reverse(courses);
    } else {
        courses =
            load_daily_courses(database, context.query.get_date("before").value_or(today), default_page_size);
    }

    json::array earlier;
    json::value previous;
    json::value next;
    if (!courses.empty()) {
        const Date newest = courses.front().day;
        const Date oldest = courses.back().day;
        auto boards = list_daily_boards(database, oldest, newest);
        for (const DailyCourse& course : courses) {
            earlier.push_back({{"date", format_date(course.day)},
                               {"seed", course.seed},
                               {"rules", course.rules_version},
                               {"boards", make_board_links(boards[course.day])}});
        }
        if (!load_daily_courses_between(database, newest, today, 1).empty()) previous = format_date(newest);
        if (!load_daily_courses(database, oldest, 1).empty()) next = format_date(oldest);
    }
    return {{"date", format_date(today)},
            {"seed", std::to_string(derive_daily_seed(context.config.secret, today))},
            {"boards", make_board_links(list_daily_boards(database, today, today)[today])},
            {"earlier", earlier},
            {"previous", previous},
            {"next", next}};
}

}  // namespace stampede::server
