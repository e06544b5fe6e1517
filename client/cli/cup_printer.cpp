#include "client/cli/cup_printer.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <print>
#include <utility>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "client/core/ui/cup_format.hpp"
#include "client/core/ui/lobby_format.hpp"
#include "common/util/format.hpp"
#include "common/util/site_url.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

void print_json_line(const boost::json::object& line) {
    std::println("{}", boost::json::serialize(line));
}

void print_rows(const std::vector<Menu::Row>& rows) {
    constexpr int name_width = max_name_length + 8;
    for (const Menu::Row& row : rows) {
        const std::string padding(
            static_cast<std::size_t>(std::max(name_width - get_display_width(row.name), 0)), ' ');
        std::println("{:>5}  {}{}{:>24}", row.place, row.name, padding, row.detail);
    }
}

}  // namespace

CupPrinter::CupPrinter(const Address& server, std::string site_url, bool as_json)
    : authority_(server.format_authority()), site_url_(std::move(site_url)), as_json_(as_json) {}

void CupPrinter::print_changes(const protocol::LobbyState& lobby) {
    const protocol::CupState& cup = *lobby.cup;
    if (!printed_cup_) {
        print_invitation(lobby);
        printed_cup_.emplace();
    }
    print_arrivals(lobby);
    if (!std::exchange(was_racing_, lobby.racing) && lobby.racing) {
        if (as_json_) {
            print_json_line({{"event", "race"}, {"race", cup.completed_races + 1}});
        } else {
            std::println("\n{}. {}", format_cup_title(lobby), format_cup_status(lobby, {}));
        }
    }
    if (!cup.saving && (cup.standings != printed_cup_->standings || cup.phase != printed_cup_->phase)) {
        print_standings(lobby);
        printed_cup_ = cup;
    }
    std::fflush(stdout);
}

void CupPrinter::print_invitation(const protocol::LobbyState& lobby) const {
    const std::string watch_url = std::format("{}/watch/{}", site_url_, lobby.code);
    const std::string play_url = format_play_url(site_url_, lobby.code);
    const std::string results_url = format_cup_url(site_url_, *lobby.cup);
    if (as_json_) {
        return print_json_line({{"event", "opened"},
                                {"code", lobby.code},
                                {"cup_id", lobby.cup->id},
                                {"format", protocol::get_name(lobby.settings.cup->format)},
                                {"play_url", play_url},
                                {"watch_url", watch_url},
                                {"results_url", results_url}});
    }
    std::println("{} · {}", format_cup_title(lobby),
                 format_game(lobby.settings.mode, lobby.settings.difficulty));
    std::println("Join:        {}, or stampede --join {}/{}", play_url, authority_, lobby.code);
    std::println("Big screen:  {}\nResults:     {}", watch_url, results_url);
}

void CupPrinter::print_arrivals(const protocol::LobbyState& lobby) {
    std::vector<std::string> names;
    for (const auto& member : lobby.members) {
        if (member.id != lobby.host) names.push_back(member.name);
    }
    std::ranges::sort(names);
    const auto print_difference = [&](const char* event, const auto& first, const auto& second) {
        for (const std::string& name : first) {
            if (std::ranges::binary_search(second, name)) continue;
            if (as_json_) {
                print_json_line({{"event", event}, {"name", name}});
            } else {
                std::println("{} {} ({} here)", name, event, names.size());
            }
        }
    };
    print_difference("joined", names, printed_names_);
    print_difference("left", printed_names_, names);
    printed_names_ = std::move(names);
}

void CupPrinter::print_standings(const protocol::LobbyState& lobby) const {
    const protocol::CupState& cup = *lobby.cup;
    if (!as_json_) {
        std::println("\n{}", format_cup_title(lobby));
        return print_rows(make_cup_rows(lobby, 0));
    }
    boost::json::array standings;
    for (const protocol::CupStanding& standing : cup.standings) {
        standings.push_back({{"rank", standing.rank},
                             {"name", standing.name},
                             {"player_id", standing.player_id},
                             {"points", standing.points},
                             {"eliminated", standing.eliminated}});
    }
    print_json_line({{"event", "standings"},
                     {"cup_id", cup.id},
                     {"status", protocol::get_name(cup.phase)},
                     {"completed_races", cup.completed_races},
                     {"standings", standings}});
}

void CupPrinter::print_status(const protocol::LobbyState& lobby) const {
    if (as_json_) {
        constexpr std::array intents{"undecided", "ready", "spectate"};
        boost::json::array members;
        for (const auto& member : lobby.members) {
            members.push_back({{"name", member.name},
                               {"intent", intents.at(std::to_underlying(member.intent))},
                               {"connected", member.connected}});
        }
        print_json_line({{"event", "status"},
                         {"status", protocol::get_name(lobby.cup->phase)},
                         {"racing", lobby.racing},
                         {"paused", lobby.cup->paused},
                         {"locked", lobby.cup->locked},
                         {"members", members}});
    } else {
        std::println("{}. {}{}", format_cup_title(lobby),
                     lobby.cup->locked ? "The entry list is locked. " : "", format_cup_status(lobby, {}));
        print_rows(make_member_rows(lobby, 0));
    }
    std::fflush(stdout);
}

}  // namespace stampede::client
