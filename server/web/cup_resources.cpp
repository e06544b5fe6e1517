#include "server/web/cup_resources.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include <boost/json/value.hpp>

#include "server/leaderboard/cups.hpp"

namespace stampede::server {
namespace {

constexpr int player_cup_count = 10;
constexpr int winner_cup_count = 8;

StoredCup require_cup(sql::Database& database, const std::string& id) {
    auto cup = find_cup(database, id, get_current_timestamp());
    if (!cup) throw HttpError(404, "There is no such cup.", "id");
    return std::move(*cup);
}

std::vector<CupRecord::Race> list_counted_races(const StoredCup& cup) {
    std::vector<CupRecord::Race> races = cup.record.races;
    std::erase_if(races, [](const CupRecord::Race& race) { return race.is_voided; });
    return races;
}

/// The rows of rank 1, once the cup is finished.
auto list_winners(const StoredCup& cup) {
    return cup.table.rows | std::views::take_while([&cup](const CupTable::Row& row) {
               return cup.phase == protocol::CupState::Phase::finished && row.standing.rank == 1;
           });
}

json::object make_cup_summary(const StoredCup& cup) {
    const protocol::LobbySettings& settings = cup.record.settings;
    json::array winners;
    for (const CupTable::Row& row : list_winners(cup))
        winners.push_back({{"name", row.standing.name}, {"player_id", row.standing.player_id}});
    return {{"cup_id", cup.record.id},
            {"format", protocol::get_name(settings.cup->format)},
            {"status", protocol::get_name(cup.phase)},
            {"mode", sim::get_name(settings.mode).data()},
            {"difficulty", sim::get_name(settings.difficulty).data()},
            {"completed_races", list_counted_races(cup).size()},
            {"racers", cup.table.rows.size()},
            {"winners", winners},
            {"at", format_utc_time(cup.created_at)},
            {"local_time", format_local_time(cup.created_at)}};
}

json::object make_standing_resource(const CupTable::Row& row) {
    json::array results;
    for (const CupTable::Cell& cell : row.cells) {
        if (cell.place == 0) {
            results.emplace_back(nullptr);
            continue;
        }
        results.push_back({{"place", cell.place},
                           {"points", cell.points},
                           {"run_id", cell.run_id.empty() ? json::value() : json::value(cell.run_id)}});
    }
    const protocol::CupStanding& standing = row.standing;
    return {{"rank", standing.rank},
            {"name", standing.name},
            {"player_id", standing.player_id},
            {"points", standing.points},
            {"eliminated", standing.eliminated},
            {"results", results}};
}

json::array make_scheduled_cups_resource(const RequestContext& context) {
    const Timestamp now = get_current_timestamp();
    std::vector<CupSchedule> schedules = context.config.cup_schedules;
    std::ranges::stable_sort(schedules, {},
                             [now](const CupSchedule& schedule) { return schedule.find_next_start(now); });
    json::array cups;
    for (const CupSchedule& schedule : schedules) {
        const Timestamp start = schedule.find_next_start(now);
        cups.push_back({{"code", schedule.is_listed ? json::value(schedule.code) : json::value()},
                        {"format", protocol::get_name(schedule.settings.format)},
                        {"at", format_utc_time(start)},
                        {"local_time", format_local_time(start)},
                        {"seconds_left", (start - now).count()}});
    }
    return cups;
}

}  // namespace

json::object make_cup_resource(sql::Database& database, const std::string& id) {
    const StoredCup cup = require_cup(database, id);
    json::array races;
    json::array voided_races;
    for (const CupRecord::Race& race : cup.record.races) {
        if (race.is_voided) {
            voided_races.push_back(json::object{{"race_id", race.race_id}});
            continue;
        }
        races.push_back({{"number", races.size() + 1},
                         {"race_id", race.race_id},
                         {"advance_count", race.advance_count == 0 ? json::value() : race.advance_count}});
    }
    json::array standings;
    for (const CupTable::Row& row : cup.table.rows) standings.emplace_back(make_standing_resource(row));
    json::object resource = make_cup_summary(cup);
    resource["races"] = std::move(races);
    resource["voided_races"] = std::move(voided_races);
    resource["standings"] = std::move(standings);
    return resource;
}

json::object make_cups_resource(const RequestContext& context, int limit) {
    json::array cups;
    for (const std::string& id : load_recent_cup_ids(context.database, limit))
        cups.emplace_back(make_cup_summary(require_cup(context.database, id)));
    return {{"cups", cups}, {"scheduled", make_scheduled_cups_resource(context)}};
}

json::array make_player_cups_resource(sql::Database& database, PlayerId player) {
    json::array finishes;
    for (const std::string& id : load_player_cup_ids(database, player, player_cup_count)) {
        const StoredCup cup = require_cup(database, id);
        const auto row = std::ranges::find(cup.table.rows, player, [](const CupTable::Row& candidate) {
            return candidate.standing.player_id;
        });
        if (row == cup.table.rows.end()) continue;
        finishes.push_back(
            {{"rank", row->standing.rank}, {"points", row->standing.points}, {"cup", make_cup_summary(cup)}});
    }
    return finishes;
}

json::object add_cup_winners(sql::Database& database, json::object recent) {
    json::array wins;
    for (const std::string& id : load_finished_cup_ids(database, winner_cup_count)) {
        const StoredCup cup = require_cup(database, id);
        const std::vector<CupRecord::Race> races = list_counted_races(cup);
        for (const CupTable::Row& row : list_winners(cup)) {
            wins.push_back({{"name", row.standing.name},
                            {"player_id", row.standing.player_id},
                            {"race_id", races.back().race_id},
                            {"races", races.size()},
                            {"points", row.standing.points},
                            {"local_time", format_local_time(cup.changed_at)},
                            {"cup_id", id}});
        }
    }
    json::array& series = recent["series"].as_array();
    series.insert(series.begin(), wins.begin(), wins.end());
    return recent;
}

}  // namespace stampede::server
