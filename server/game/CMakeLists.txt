# Races, lobbies and shards. No I/O.
stampede_library(
  stampede_game
  SOURCES cup.cpp cup_scheduler.cpp fillers.cpp lobby.cpp lobby_cup.cpp packet_channel.cpp race.cpp race_broadcaster.cpp
          race_manager.cpp race_recorder.cpp roster.cpp shard.cpp start_scheduler.cpp
  PUBLIC stampede_model Boost::headers)
