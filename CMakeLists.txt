cmake_minimum_required(VERSION 4.4)
project(
  Stampede
  VERSION 1.0.0
  DESCRIPTION "The dinosaur game as a networked race"
  LANGUAGES CXX)

option(STAMPEDE_SERVER "Build stampede-server" ON)
option(STAMPEDE_BROWSER "Embed the browser game in the server, if the WebAssembly tools are installed" ON)
option(STAMPEDE_DESKTOP "Build stampede, which needs SFML" ON)
option(STAMPEDE_TERMINAL "Build stampede-tty, which needs ncurses" ON)
option(STAMPEDE_MIMALLOC "Have the server allocate with mimalloc; a sanitizer needs its own allocator" ON)
option(STAMPEDE_TESTS "Build the tests and benchmarks" OFF)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# Each source file that calls std::format takes seconds longer to compile, so a target is one translation unit.
# `./run check includes` compiles each file alone.
option(CMAKE_UNITY_BUILD "Compile each target as one translation unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Compiler.cmake)
include(cmake/Targets.cmake)

# The nested build of cmake/BrowserGame.cmake has only the code that performs no I/O.
if(WASI)
  include(cmake/Wasm32Dependencies.cmake)
  foreach(directory proto common/sim common/util common/art common/protocol client)
    add_subdirectory(${directory})
  endforeach()
  return()
endif()

include(cmake/Dependencies.cmake)
add_subdirectory(proto)
add_subdirectory(common)
if(STAMPEDE_SERVER)
  include(cmake/BrowserGame.cmake)
  add_subdirectory(server)
endif()
add_subdirectory(client)
if(STAMPEDE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(cmake/Packaging.cmake)
