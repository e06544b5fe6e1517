// The screens' factories. Each screen is defined in its own source file.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "client/core/ui/screen.hpp"
#include "common/protocol/replay.hpp"

namespace stampede::client {

using ScreenFactory = std::function<std::shared_ptr<Screen>(ScreenContext&)>;

/// Asks for the player's name, saves it, and is then replaced by the next screen.
std::shared_ptr<Screen> make_name_screen(ScreenContext& context, ScreenFactory make_next_screen);
/// Exports and imports the player's key.
std::shared_ptr<Screen> make_player_key_screen(ScreenContext& context);
std::shared_ptr<Screen> make_title_screen(ScreenContext& context);
/// The ways to play that the title screen does not list.
std::shared_ptr<Screen> make_play_screen(ScreenContext& context);
std::shared_ptr<Screen> make_solo_screen(ScreenContext& context);
/// An offline run on the course of `ghost`, under its rules. `ghost` must have been verified.
std::shared_ptr<Screen> make_ghost_race_screen(ScreenContext& context, replay::Replay ghost);
/// The 20 s practice.
std::shared_ptr<Screen> make_tutorial_screen(ScreenContext& context);
std::shared_ptr<Screen> make_settings_screen(ScreenContext& context);
std::shared_ptr<Screen> make_replays_screen(ScreenContext& context);
/// `run` must have been verified, and so must `rivals`, which are the other runs of its race.
std::shared_ptr<Screen> make_viewer_screen(ScreenContext& context, replay::Replay run, std::string name,
                                           std::vector<NamedReplay> rivals = {});

/// Joins `destination`, a QuickRace, CreateLobby, JoinLobby or SoloRace, and plays its races.
std::shared_ptr<Screen> make_lobby_screen(ScreenContext& context, protocol::ClientMessage destination);
/// A lobby screen for a QuickRace in the selected mode and difficulty.
std::shared_ptr<Screen> make_quick_race_screen(ScreenContext& context);
std::shared_ptr<Screen> make_lobbies_screen(ScreenContext& context);
/// Edits the `settings` of the current lobby or, if `is_new_lobby`, of a lobby to create.
std::shared_ptr<Screen> make_lobby_setup_screen(ScreenContext& context,
                                                const protocol::LobbySettings& settings, bool is_new_lobby);
/// The live view of the lobby `address.code`, for a big screen.
std::shared_ptr<Screen> make_watch_screen(ScreenContext& context, const Address& address);
/// The commands of the current lobby's cup, for its organiser.
std::shared_ptr<Screen> make_organiser_screen(ScreenContext& context);
std::shared_ptr<Screen> make_boards_screen(ScreenContext& context);
/// Fetches a run from the server, to watch or to race against.
std::shared_ptr<Screen> make_run_screen(ScreenContext& context, std::string run_id, std::string name);
std::shared_ptr<Screen> make_servers_screen(ScreenContext& context);

/// Selects the server of `address`, and returns the screen for its run, its lobby code, or else a quick race.
std::shared_ptr<Screen> make_address_screen(ScreenContext& context, const Address& address);

}  // namespace stampede::client
