# Converts a View to cells, and input bytes to key events. It needs no ncurses, so tests need no terminal.
stampede_library(
  stampede_composer
  SOURCES block_sprites.cpp compose.cpp compose_coaching.cpp compose_scene.cpp grid.cpp key_decoder.cpp
  PUBLIC stampede_client_core
  PRIVATE Boost::headers)

set(CURSES_NEED_WIDE TRUE)
find_package(Curses REQUIRED)
stampede_program(
  stampede-tty
  SOURCES main.cpp terminal.cpp
  PRIVATE stampede_client_native stampede_composer ${CURSES_LIBRARIES} Threads::Threads)
target_include_directories(stampede-tty SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
