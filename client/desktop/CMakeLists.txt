# The only ICU call that drawing needs. It has no SFML dependency.
stampede_library(stampede_bidi SOURCES bidi.cpp PRIVATE stampede_util ICU::uc)

find_package(SFML 3 QUIET COMPONENTS Graphics Audio)
if(SFML_FOUND)
  set(sfml_libraries SFML::Graphics SFML::Audio)
else()
  find_package(SFML 2.5 REQUIRED COMPONENTS graphics audio)
  set(sfml_libraries sfml-graphics sfml-audio)
endif()

stampede_library(
  stampede_window
  SOURCES sfml/event_translator.cpp sfml/audio_player.cpp sfml/window.cpp
  PUBLIC stampede_bidi stampede_client_core ${sfml_libraries}
  PRIVATE stampede_display Threads::Threads)

stampede_program(stampede SOURCES main.cpp PRIVATE stampede_client_native stampede_window stampede_display Threads::Threads)
