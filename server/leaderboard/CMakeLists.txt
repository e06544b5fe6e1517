# Boards, ratings, players and moderation: the queries over storage.
stampede_library(
  stampede_leaderboard
  SOURCES board.cpp board_directory.cpp cup_schedule.cpp cup_standings.cpp cups.cpp game_boards.cpp history.cpp
          moderation.cpp moderation_log.cpp name_search.cpp plackett_luce.cpp player_selector.cpp players.cpp
          ranking_writer.cpp rankings.cpp ratings.cpp rebuild.cpp recorder.cpp run_removal.cpp service.cpp
          timing_analysis.cpp verification.cpp
  PUBLIC stampede_storage
  PRIVATE Boost::headers)
