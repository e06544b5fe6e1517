# The session, the profile, every screen and the scene layout. It performs no I/O: a program supplies a Platform
# (core/platform.hpp) and links a definition of common/util/unicode.hpp.
stampede_library(
  stampede_client_core
  SOURCES core/profile/bindings.cpp core/profile/medals.cpp core/profile/player_key.cpp core/profile/profile.cpp
          core/profile/scores.cpp core/profile/setting_values.cpp core/render/backdrop_painter.cpp
          core/render/canvas.cpp core/render/coaching_painter.cpp core/render/effect_painter.cpp
          core/render/frame_painter.cpp core/render/hud_painter.cpp core/render/menu_layout.cpp
          core/render/menu_painter.cpp core/render/pointer_controller.cpp core/render/result_painter.cpp
          core/render/rival_painter.cpp core/render/scene_painter.cpp core/render/synthesiser.cpp
          core/render/texture_atlas.cpp core/render/track_painter.cpp core/render/viewport.cpp
          core/render/watch_painter.cpp core/render/watch_table.cpp core/session/backup_channels.cpp
          core/session/bot.cpp core/session/client.cpp core/session/keyboard.cpp core/session/known_servers.cpp
          core/session/lobby_membership.cpp core/session/race_link.cpp core/session/race_replica.cpp
          core/session/rival_predictor.cpp core/session/server_clock.cpp core/session/session.cpp core/ui/animator.cpp
          core/ui/app.cpp core/ui/boards_screen.cpp core/ui/connection_error_menu.cpp core/ui/cup_format.cpp
          core/ui/idle_scene.cpp core/ui/input_controller.cpp core/ui/lobbies_screen.cpp core/ui/lobby_format.cpp
          core/ui/lobby_screen.cpp core/ui/lobby_setup_screen.cpp core/ui/members_screen.cpp core/ui/menu.cpp
          core/ui/name_screen.cpp core/ui/offline_run_screen.cpp core/ui/organiser_screen.cpp core/ui/pace.cpp
          core/ui/photo_finish.cpp core/ui/play_screen.cpp core/ui/player_key_screen.cpp core/ui/race_presenter.cpp
          core/ui/race_reviewer.cpp core/ui/race_view.cpp core/ui/replay_rivals.cpp core/ui/replays_screen.cpp
          core/ui/review_controls.cpp core/ui/review_screen.cpp core/ui/run_review.cpp core/ui/run_screen.cpp
          core/ui/run_trace.cpp core/ui/screen_context.cpp core/ui/screen_stack.cpp core/ui/server_connection.cpp
          core/ui/servers_screen.cpp core/ui/settings_screen.cpp core/ui/solo_run.cpp core/ui/solo_screen.cpp
          core/ui/startup.cpp core/ui/stretch_screen.cpp core/ui/title_screen.cpp core/ui/tutorial.cpp
          core/ui/tutorial_screen.cpp core/ui/viewer_screen.cpp core/ui/watch_presenter.cpp core/ui/watch_screen.cpp
  PUBLIC stampede_art stampede_protocol)

if(WASI)
  add_subdirectory(browser)
  return()
endif()

# Implements client/core's interfaces with Asio, files and child processes, and parses the command line.
stampede_library(
  stampede_client_native
  SOURCES native/asio_transport.cpp native/file_known_server_store.cpp native/file_profile_store.cpp
          native/file_replay_store.cpp native/launch_parser.cpp native/local_server.cpp native/native_platform.cpp
          native/player_key_file.cpp native/profile_directory.cpp native/profile_table.cpp native/settings_file.cpp
          native/tcp_connector.cpp native/udp_socket.cpp native/websocket_channel.cpp
  PUBLIC stampede_client_core stampede_io
  PRIVATE Boost::headers CLI11::CLI11 OpenSSL::SSL Threads::Threads tomlplusplus::tomlplusplus)

stampede_program(
  stampede-cli
  SOURCES cli/bots.cpp cli/client_factory.cpp cli/cup.cpp cli/cup_console.cpp cli/cup_printer.cpp cli/main.cpp
          cli/offline.cpp cli/top.cpp
  PRIVATE stampede_client_native Boost::json CLI11::CLI11)

if(STAMPEDE_DESKTOP)
  add_subdirectory(desktop)
endif()
if(STAMPEDE_TERMINAL)
  add_subdirectory(terminal)
endif()
