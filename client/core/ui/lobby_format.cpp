#include "client/core/ui/lobby_format.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "client/core/ui/cup_format.hpp"
#include "client/core/ui/race_presenter.hpp"
#include "common/util/format.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

std::vector<std::size_t> sort_seats_by_place(const RaceReplica& race) {
    const auto& entrants = race.get_state().entrants;
    auto seats = std::views::iota(0UZ, entrants.size()) | std::ranges::to<std::vector>();
    std::ranges::stable_sort(seats, {},
                             [&](std::size_t seat) { return get_displayed_place(entrants[seat]); });
    return seats;
}

Menu::Row make_member_row(const protocol::LobbyState::Member& member, const protocol::LobbyState& lobby,
                          protocol::MemberId local_member) {
    constexpr std::array intents{"not ready", "ready", "watching"};
    const char* state = member.connected ? intents.at(std::to_underlying(member.intent)) : "away";
    return {member.id == lobby.host ? "host" : "", member.name, state, member.id == local_member};
}

}  // namespace

/// A Survival winner who is still running has a `place` of 0.
int get_displayed_place(const protocol::Entrant& entrant) {
    return std::max(entrant.place, 1);
}

std::string format_entrant_result(const protocol::Entrant& entrant, const sim::Course& course) {
    if (entrant.runner.is_running()) return "still running";
    return format_result({course.get_mode(), sim::make_outcome(entrant.runner, course)});
}

std::string format_lobby_title(const protocol::LobbyState& lobby) {
    const protocol::LobbySettings& settings = lobby.settings;
    const std::string game = format_game(settings.mode, settings.difficulty);
    return lobby.cup ? std::format("{} · {}", format_cup_title(lobby), game) : game;
}

std::string format_start_status(const protocol::LobbyState& lobby, std::optional<Time> server_time) {
    const auto count_members = [&lobby](protocol::Intent intent) {
        return std::ranges::count(lobby.members, intent, &protocol::LobbyState::Member::intent);
    };
    const auto ready_count = count_members(protocol::Intent::ready);
    const auto racer_count = ready_count + count_members(protocol::Intent::undecided);
    if (lobby.racing) return "A race is on.";
    if (lobby.countdown_at && ready_count == racer_count) return "Starting…";
    if (lobby.countdown_at && server_time) {
        const auto seconds =
            std::chrono::ceil<std::chrono::seconds>(std::max(*lobby.countdown_at - *server_time, 0us));
        return std::format("{} of {} ready. The countdown starts in {} s.", ready_count, racer_count,
                           seconds.count());
    }
    return racer_count > 1 ? std::format("{} of {} ready.", ready_count, racer_count) : "";
}

std::vector<std::string> format_result_lines(const RaceReplica& race, const protocol::LobbyState& lobby,
                                             const std::optional<protocol::RunSaved>& saved) {
    if (!race.get_seat() || race.get_local_runner().is_running()) return {};
    const protocol::Entrant& local_entrant = race.get_local_entrant();
    std::string outcome = format_result(
        {race.get_course().get_mode(), sim::make_outcome(race.get_local_runner(), race.get_course())});
    if (local_entrant.place != 0 && race.get_state().entrants.size() > 1) {
        outcome = std::format("{} of {} · {}", format_ordinal(local_entrant.place),
                              race.get_state().entrants.size(), outcome);
    }
    if (!saved || saved->race != race.get_state().race) return {outcome, "Saving…"};
    if (saved->rating) outcome += " · rating " + format_rating(*saved->rating, saved->rating_change);
    if (saved->board.empty()) return {outcome, std::format("Saved, but on no board: {}.", saved->unranked)};
    if (saved->personal_best)
        outcome += lobby.settings.seed ? " · your best on this course!" : " · personal best!";
    return {outcome, std::format("{} {} on {}", saved->personal_best ? "Now" : "Still",
                                 format_ordinal(saved->rank), saved->board)};
}

std::string format_connection_status(const Session& session, Time now) {
    const RaceLink* link = session.get_link();
    if (link == nullptr || !link->get_clock().is_synchronised()) return "";
    if (now - link->get_last_receive_time() > 2s) return "no signal";
    return std::format("{} ms · {}{}", to_milliseconds(link->get_clock().get_round_trip()),
                       link->is_udp_down(now) ? "WebSocket" : "UDP",
                       session.is_online() ? "" : " · reconnecting");
}

std::vector<Menu::Row> make_member_rows(const protocol::LobbyState& lobby, protocol::MemberId local_member) {
    const auto make_row = [&](const auto& member) { return make_member_row(member, lobby, local_member); };
    auto rows = lobby.members | std::views::transform(make_row) | std::ranges::to<std::vector>();
    const auto appearances = get_appearances(lobby.members);
    for (std::size_t index = 0; index < rows.size(); ++index) rows[index].appearance = appearances[index];
    return rows;
}

std::vector<Menu::Row> make_result_rows(const RaceReplica& race, const protocol::LobbyState& lobby,
                                        protocol::MemberId local_member) {
    std::vector<Menu::Row> rows;
    const auto appearances = get_appearances(race.get_state().entrants);
    for (const std::size_t seat : sort_seats_by_place(race)) {
        const protocol::Entrant& entrant = race.get_state().entrants[seat];
        Menu::Row row{format_ordinal(get_displayed_place(entrant)), format_entrant_label(entrant),
                      format_entrant_result(entrant, race.get_course()), seat == race.get_seat(),
                      appearances[seat]};
        const auto member =
            std::ranges::find(lobby.members, entrant.member, &protocol::LobbyState::Member::id);
        if (member != lobby.members.end() && member->intent == protocol::Intent::ready)
            row.name += " · ready";
        rows.push_back(std::move(row));
    }
    // Then the members who have joined since the race started.
    for (const auto& member : lobby.members) {
        if (member.intent != protocol::Intent::spectate &&
            !std::ranges::contains(race.get_state().entrants, member.id, &protocol::Entrant::member))
            rows.push_back(make_member_row(member, lobby, local_member));
    }
    return rows;
}

std::vector<Standing> make_podium(const RaceReplica& race) {
    std::vector<Standing> podium;
    const auto appearances = get_appearances(race.get_state().entrants);
    for (const std::size_t seat : sort_seats_by_place(race)) {
        const protocol::Entrant& entrant = race.get_state().entrants[seat];
        if (podium.size() == 3 || race.get_state().entrants.size() == 1) break;
        podium.push_back({.place = get_displayed_place(entrant),
                          .seat = seat,
                          .name = entrant.name,
                          .is_focused = seat == race.get_seat(),
                          .appearance = appearances[seat]});
    }
    return podium;
}

}  // namespace stampede::client
