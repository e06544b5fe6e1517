# The browser game. Only the nested build of cmake/BrowserGame.cmake adds this directory.
stampede_program(
  stampede-browser
  SOURCES browser_game.cpp browser_platform.cpp browser_transport.cpp browser_unicode.cpp browser_url_parser.cpp
          exports.cpp format_overrides.cpp page_model.cpp profile_storage.cpp runtime_support.cpp stores.cpp
  PRIVATE stampede_client_core)
set_target_properties(stampede-browser PROPERTIES OUTPUT_NAME game SUFFIX .wasm)
target_link_options(stampede-browser PRIVATE -flto -mexec-model=reactor -fuse-ld=lld
                    LINKER:--strip-all,--compress-relocations,--stack-first,-z,stack-size=262144
                    LINKER:--wrap=_ZNSt3__26localeC1Ev)

file(GLOB page_sources CONFIGURE_DEPENDS page/*)
set(bundle ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/game.js ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/game.css)
add_custom_command(
  OUTPUT ${bundle}
  COMMAND ${STAMPEDE_ESBUILD} game=page/main.ts game=page/game.css --outdir=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} --bundle
          --minify --format=esm --target=es2020 --log-level=warning --external:crypto
          --alias:tweetnacl=${STAMPEDE_LIBRARY_SOURCES}/node-tweetnacl/nacl-fast.js
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${page_sources}
  VERBATIM)
add_custom_target(stampede-browser-page ALL DEPENDS ${bundle})
