file(GLOB web_paths CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} assets/* templates/*)
list(JOIN web_paths "," web_files)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DINPUT_DIRECTORY=${CMAKE_CURRENT_SOURCE_DIR} -DFILES=${web_files}
          -DGAME_DIRECTORY=${STAMPEDE_BROWSER_DIRECTORY} -DOUTPUT=embedded.cpp -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${web_paths} ${STAMPEDE_BROWSER_FILES} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  VERBATIM)
add_library(stampede_web_files STATIC embedded.cpp)
target_include_directories(stampede_web_files PRIVATE ${PROJECT_SOURCE_DIR})
# #embed is standard only from C++26.
target_compile_options(stampede_web_files PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-c23-extensions>)

find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

# The pages and the API.
stampede_library(
  stampede_web
  SOURCES api.cpp assets.cpp board_page.cpp board_resource.cpp chart.cpp csv.cpp cup_pages.cpp cup_resources.cpp
          game_assets.cpp pages.cpp play_pages.cpp playback_resource.cpp query.cpp resources.cpp site.cpp templates.cpp
  PUBLIC stampede_leaderboard
  PRIVATE stampede_transport stampede_web_files stampede_art Boost::json Boost::url)
target_include_directories(stampede_web SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
