// The text and tables of a cup, for the lobby screen, the live view and the command line.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/core/session/session.hpp"
#include "client/core/ui/menu.hpp"
#include "common/protocol/messages.hpp"

namespace stampede::client {

// Each of these requires `lobby.cup`.

/// "Cup · race 2 of 3", "Knockout · final" or "Cup won by Ada".
std::string format_cup_title(const protocol::LobbyState& lobby);
/// What the cup is waiting for, or who goes through. `server_time` is empty until the clock is synchronised.
std::string format_cup_status(const protocol::LobbyState& lobby, std::optional<Time> server_time);
/// "12 pts", or in a knockout "through", "winner" or "out in round 2".
std::string format_cup_result(const protocol::LobbyState& lobby, const protocol::CupStanding& standing);
/// The standings with each racer's readiness, and then the seated members who have no standing yet.
std::vector<Menu::Row> make_cup_rows(const protocol::LobbyState& lobby, protocol::MemberId local_member);

/// The ranks gained in the latest race; negative for ranks lost.
int get_rank_change(const protocol::CupStanding& standing);
/// The first three standings of the cup in the lobby of `session`, coloured as in the latest race.
std::vector<Standing> make_cup_podium(const Session& session);
/// The link to the cup's results, under `site_url`.
std::string format_cup_url(std::string_view site_url, const protocol::CupState& cup);

}  // namespace stampede::client
