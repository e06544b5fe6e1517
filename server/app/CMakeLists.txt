# Only its core is used; its CMake package would also demand the web servers and clients of the rest.
find_library(PROMETHEUS_CORE prometheus-cpp-core REQUIRED)
find_path(PROMETHEUS_INCLUDE_DIR prometheus/registry.h REQUIRED)

# Options, threads, wiring and the admin commands.
stampede_library(
  stampede_server_app
  SOURCES admin.cpp admin_context.cpp admin_listings.cpp admin_moderation.cpp file_ownership.cpp game_host.cpp
          http_handler.cpp logging.cpp metrics.cpp option_specs.cpp options.cpp public_endpoints.cpp server.cpp
          shard_thread.cpp shutdown_sequence.cpp startup_resources.cpp
  PUBLIC stampede_control stampede_transport stampede_web
  PRIVATE Boost::json spdlog::spdlog tomlplusplus::tomlplusplus ${PROMETHEUS_CORE})
target_include_directories(stampede_server_app SYSTEM PRIVATE ${PROMETHEUS_INCLUDE_DIR})
