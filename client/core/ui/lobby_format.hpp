// Formats the text and tables of the lobby screen.
#pragma once

#include <string>
#include <vector>

#include "client/core/session/session.hpp"
#include "client/core/ui/menu.hpp"

namespace stampede::client {

/// For a race that is decided.
int get_displayed_place(const protocol::Entrant& entrant);
std::string format_entrant_result(const protocol::Entrant& entrant, const sim::Course& course);

/// For example, "Sprint, standard · next: race 2 of 5"
std::string format_lobby_title(const protocol::LobbyState& lobby);
/// The ready count, and the time until the countdown.
std::string format_start_status(const protocol::LobbyState& lobby, std::optional<Time> server_time);
/// The local player's place and result, and then their rank or the reason that the run is unranked. Empty
/// while they are running, and for a spectator.
std::vector<std::string> format_result_lines(const RaceReplica& race, const protocol::LobbyState& lobby,
                                             const std::optional<protocol::RunSaved>& saved);
/// For example, "23 ms · UDP"
std::string format_connection_status(const Session& session, Time now);

std::vector<Menu::Row> make_member_rows(const protocol::LobbyState& lobby, protocol::MemberId local_member);
std::vector<Menu::Row> make_result_rows(const RaceReplica& race, const protocol::LobbyState& lobby,
                                        protocol::MemberId local_member);
std::vector<Standing> make_podium(const RaceReplica& race);

}  // namespace stampede::client
