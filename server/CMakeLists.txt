find_package(spdlog REQUIRED)

# Each directory may include only those before it: see scripts/check_layout.py.
add_subdirectory(model)
add_subdirectory(game)
add_subdirectory(control)
add_subdirectory(storage)
add_subdirectory(leaderboard)
add_subdirectory(transport)
add_subdirectory(web)
add_subdirectory(app)

stampede_program(stampede-server SOURCES app/main.cpp PRIVATE stampede_server_app CLI11::CLI11)
if(STAMPEDE_MIMALLOC)
  find_package(mimalloc REQUIRED)
  target_link_libraries(stampede-server PRIVATE mimalloc)
endif()
