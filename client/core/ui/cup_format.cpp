#include "client/core/ui/cup_format.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <span>

#include "client/core/ui/lobby_format.hpp"
#include "client/core/ui/race_presenter.hpp"
#include "common/util/format.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

using CupPhase = protocol::CupState::Phase;

std::string format_cup_winners(const protocol::CupState& cup) {
    constexpr std::size_t max_name_count = 2;
    std::vector<std::string> names;
    for (const protocol::CupStanding& standing : cup.standings) {
        if (standing.rank == 1) names.push_back(standing.name);
    }
    if (names.empty()) return "finished";
    if (names.size() > max_name_count) return std::format("shared by {} racers", names.size());
    return "won by " + join_text(names, " and ");
}

std::string format_cup_wait(const protocol::LobbyState& lobby) {
    const protocol::CupSettings& settings = *lobby.settings.cup;
    const auto racer_count = static_cast<int>(std::ranges::count_if(
        lobby.members, [](const auto& member) { return member.intent != protocol::Intent::spectate; }));
    if (lobby.cup->paused) return "Paused by the organiser.";
    if (lobby.countdown_at) return "";
    if (lobby.cup->phase != CupPhase::entry) return lobby.cup->saving ? "Saving the results…" : "";
    if (const int needed_count = settings.racers.value_or(settings.get_min_racers());
        racer_count < needed_count)
        return std::format("Waiting for racers: {} of {}.", racer_count, needed_count);
    return settings.racers || lobby.kind == protocol::LobbyKind::standing ? ""
                                                                          : "The organiser starts the cup.";
}

std::string format_rank_change(const protocol::CupStanding& standing) {
    const int change = get_rank_change(standing);
    return change == 0 ? "" : std::format("{}{}", change > 0 ? "↑" : "↓", std::abs(change));
}

}  // namespace

std::string format_cup_title(const protocol::LobbyState& lobby) {
    const protocol::CupState& cup = *lobby.cup;
    const bool is_knockout = lobby.settings.cup->is_knockout();
    const char* name = is_knockout ? "Knockout" : "Cup";
    if (cup.phase == CupPhase::finished) return std::format("{} {}", name, format_cup_winners(cup));
    if (cup.phase == CupPhase::unfinished) return std::format("{} unfinished", name);
    if (cup.completed_races >= cup.total_races) return std::format("{} decided", name);
    if (cup.phase == CupPhase::entry && !lobby.racing)
        return is_knockout
                   ? name
                   : std::format("Cup of {} race{}", cup.total_races, cup.total_races == 1 ? "" : "s");
    const char* prefix = lobby.racing ? "" : "next: ";
    if (cup.advance_count == 1) return std::format("{} · {}final", name, prefix);
    return std::format("{} · {}{} {} of {}", name, prefix, is_knockout ? "round" : "race",
                       cup.completed_races + 1, cup.total_races);
}

std::string format_cup_status(const protocol::LobbyState& lobby, std::optional<Time> server_time) {
    const protocol::CupState& cup = *lobby.cup;
    if (cup.is_over()) return lobby.countdown_at ? format_start_status(lobby, server_time) : "";
    std::vector<std::string> parts;
    if (!lobby.racing) parts = {format_cup_wait(lobby), format_start_status(lobby, server_time)};
    if (cup.advance_count > 1 && (lobby.racing || (cup.phase == CupPhase::running && !cup.saving)))
        parts.push_back(std::format("The first {} go through.", cup.advance_count));
    std::erase(parts, "");
    return join_text(parts, " ");
}

std::string format_cup_result(const protocol::LobbyState& lobby, const protocol::CupStanding& standing) {
    if (!lobby.settings.cup->is_knockout())
        return std::format("{} {}", standing.points, standing.points == 1 ? "pt" : "pts");
    const bool is_finished = lobby.cup->phase == CupPhase::finished;
    if (is_finished && standing.rank == 1) return "winner";
    if (is_finished && standing.last_place != 0) return "finalist";
    return standing.eliminated ? std::format("out in round {}", standing.points + 1) : "through";
}

int get_rank_change(const protocol::CupStanding& standing) {
    return standing.previous_rank == 0 ? 0 : standing.previous_rank - standing.rank;
}

std::vector<Menu::Row> make_cup_rows(const protocol::LobbyState& lobby, protocol::MemberId local_member) {
    using Member = protocol::LobbyState::Member;
    const std::vector<protocol::CupStanding>& standings = lobby.cup->standings;
    const bool is_knockout = lobby.settings.cup->is_knockout();
    std::vector<Menu::Row> rows;
    for (const protocol::CupStanding& standing : standings) {
        const auto member = std::ranges::find(lobby.members, standing.name, &Member::name);
        const bool is_present = member != lobby.members.end();
        const std::string gain =
            is_knockout || standing.last_points == 0 ? "" : std::format("+{}", standing.last_points);
        Menu::Row row{format_ordinal(standing.rank), standing.name,
                      std::format("{} {:>3} {:>{}}", format_rank_change(standing), gain,
                                  format_cup_result(lobby, standing), is_knockout ? 14 : 7),
                      is_present && member->id == local_member};
        if (!lobby.cup->is_over() && !standing.eliminated) {
            if (!is_present || !member->connected) {
                row.name += " · away";
            } else if (member->intent == protocol::Intent::ready) {
                row.name += " · ready";
            }
        }
        rows.push_back(std::move(row));
    }
    if (lobby.cup->is_over()) return rows;
    for (auto&& [member, row] : std::views::zip(lobby.members, make_member_rows(lobby, local_member))) {
        if (member.intent != protocol::Intent::spectate &&
            !std::ranges::contains(standings, member.name, &protocol::CupStanding::name))
            rows.push_back(row);
    }
    return rows;
}

std::string format_cup_url(std::string_view site_url, const protocol::CupState& cup) {
    return std::format("{}/cups/{}", site_url, cup.id);
}

std::vector<Standing> make_cup_podium(const Session& session) {
    const protocol::CupState& cup = *session.get_lobby()->cup;
    const auto* local_member = session.get_local_member();
    std::span<const protocol::Entrant> entrants;
    if (session.get_race()) entrants = session.get_race()->get_state().entrants;
    const std::vector<art::Appearance> appearances = get_appearances(entrants);
    std::vector<Standing> podium;
    for (const protocol::CupStanding& standing : cup.standings | std::views::take(3)) {
        const auto entrant = std::ranges::find(entrants, standing.name, &protocol::Entrant::name);
        const auto seat = static_cast<std::size_t>(entrant - entrants.begin());
        podium.push_back({.place = standing.rank,
                          .seat = entrant == entrants.end() ? seat + podium.size() : seat,
                          .name = standing.name,
                          .is_focused = local_member != nullptr && standing.name == local_member->name,
                          .appearance = entrant == entrants.end() ? art::Appearance{} : appearances[seat]});
    }
    return podium;
}

}  // namespace stampede::client
