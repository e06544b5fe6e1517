# Authentication, connections, matchmaking and the lobby directory. No I/O.
stampede_library(
  stampede_control
  SOURCES admission_policy.cpp authenticator.cpp connection_manager.cpp control_plane.cpp cup_coordinator.cpp
          lobby_directory.cpp lobby_router.cpp matchmaker.cpp password_guard.cpp player_registry.cpp queries.cpp
          run_tracker.cpp viewer_registry.cpp
  PUBLIC stampede_game)
