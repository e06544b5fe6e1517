# Builds the browser game, STAMPEDE_BROWSER_FILES in STAMPEDE_BROWSER_DIRECTORY, for the server to embed. Both
# are empty if a tool is missing, and the server's page then says so.
include(ExternalProject)

set(STAMPEDE_LIBRARY_SOURCES ${PROJECT_SOURCE_DIR}/.cache/sources
    CACHE PATH "Where scripts/library-sources unpacks the libraries' sources")
find_program(STAMPEDE_WASM_LINKER wasm-ld-22)
find_program(STAMPEDE_ESBUILD esbuild)

set(STAMPEDE_BROWSER_DIRECTORY "")
# A glob, so that the build is configured again once the sources have been unpacked.
file(GLOB unpacked_sources CONFIGURE_DEPENDS ${STAMPEDE_LIBRARY_SOURCES}/node-tweetnacl.release)
if(NOT STAMPEDE_BROWSER OR NOT STAMPEDE_WASM_LINKER OR NOT STAMPEDE_ESBUILD OR NOT unpacked_sources)
  message(STATUS "The server will have no browser game; `./run server` installs the WebAssembly tools")
  return()
endif()

set(STAMPEDE_BROWSER_DIRECTORY ${PROJECT_BINARY_DIR}/wasm/bin)
set(STAMPEDE_BROWSER_FILES game.css game.js game.wasm)
list(TRANSFORM STAMPEDE_BROWSER_FILES PREPEND ${STAMPEDE_BROWSER_DIRECTORY}/)
ExternalProject_Add(
  stampede_browser_game
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${PROJECT_BINARY_DIR}/wasm
  CMAKE_ARGS --toolchain ${PROJECT_SOURCE_DIR}/cmake/Wasm32Toolchain.cmake
             --log-level=WARNING
             -DCMAKE_BUILD_TYPE=MinSizeRel
             "-DCMAKE_C_FLAGS_MINSIZEREL=-Oz -DNDEBUG"
             "-DCMAKE_CXX_FLAGS_MINSIZEREL=-Oz -DNDEBUG"
             -DCMAKE_COMPILE_WARNING_AS_ERROR=${CMAKE_COMPILE_WARNING_AS_ERROR}
             -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
             -DSTAMPEDE_ESBUILD=${STAMPEDE_ESBUILD}
             -DSTAMPEDE_HOST_INCLUDE_DIRECTORY=${nettle_INCLUDE_DIR}
             -DSTAMPEDE_LIBRARY_SOURCES=${STAMPEDE_LIBRARY_SOURCES}
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --parallel 2
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${STAMPEDE_BROWSER_FILES}
  INSTALL_COMMAND "")
