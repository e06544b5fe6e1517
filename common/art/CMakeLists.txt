# The sprites, the scenery and the font.
stampede_library(
  stampede_art
  SOURCES appearance.cpp font.cpp hats.cpp scenery.cpp sprites.cpp
  PUBLIC stampede_sim)
