find_package(GTest REQUIRED)
include(GoogleTest)

# stampede_test(NAME SOURCES file... PRIVATE target...)
function(stampede_test name)
  stampede_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gmock_main)
  target_compile_definitions(${name} PRIVATE STAMPEDE_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  # The work is in the libraries; the tests themselves are only worth compiling quickly.
  target_compile_options(${name} PRIVATE -O0)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
endfunction()

stampede_test(
  stampede-common-tests
  SOURCES common/art_test.cpp common/boost_test.cpp common/course_test.cpp common/jump_test.cpp common/protocol_test.cpp
          common/reference_test.cpp common/replay_test.cpp common/rule_set_test.cpp common/run_result_test.cpp
          common/runner_test.cpp common/text_test.cpp common/websocket_test.cpp
  PRIVATE stampede_art stampede_io OpenSSL::SSL)
# On its own, since it replaces `operator new`.
stampede_test(stampede-allocation-tests SOURCES common/allocation_test.cpp PRIVATE stampede_io)

stampede_library(
  stampede_simulator
  SOURCES network/measurements.cpp network/scenario.cpp network/simulated_world.cpp
  PUBLIC stampede_control stampede_client_core)
stampede_test(
  stampede-network-tests
  SOURCES network/lobby_test.cpp network/login_test.cpp network/matchmaking_test.cpp network/moderation_test.cpp
          network/netcode_test.cpp network/prediction_test.cpp network/request_test.cpp server/password_guard_test.cpp
          server/race_test.cpp
  PRIVATE stampede_simulator)

stampede_test(
  stampede-cup-tests
  SOURCES network/cup_property_test.cpp network/cup_test.cpp network/viewer_test.cpp
  PRIVATE stampede_simulator stampede_web Boost::json)

stampede_program(stampede-same-bits SOURCES checks/same_bits.cpp PRIVATE stampede_sim)
stampede_program(stampede-check-fairness SOURCES checks/fairness.cpp PRIVATE stampede_io stampede_client_core)
stampede_program(stampede-check-balance SOURCES checks/balance.cpp PRIVATE stampede_simulator)
stampede_program(stampede-check-network SOURCES checks/network.cpp PRIVATE stampede_simulator)
add_test(NAME Rules.AreUnchangedUnlessTheirVersionIs COMMAND stampede-same-bits ${CMAKE_CURRENT_SOURCE_DIR}/data)
add_test(NAME Rules.GiveTheSameBitsEverywhere COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/checks/same-bits)

stampede_test(
  stampede-server-tests
  SOURCES server/backup_test.cpp server/board_pages_test.cpp server/boards_test.cpp server/browser_policy_test.cpp
          server/calendar_test.cpp server/cups_test.cpp server/fleet_test.cpp server/moderation_test.cpp
          server/name_search_test.cpp server/options_test.cpp server/ratings_test.cpp server/record_writer_test.cpp
          server/schema_test.cpp server/spool_test.cpp server/sql_test.cpp server/web_test.cpp
  PRIVATE stampede_server_app Boost::json)
# A separate executable, since it replaces the catalogue of rule sets.
stampede_test(
  stampede-rules-tests
  SOURCES network/rules_version_test.cpp server/rules_version_test.cpp support/next_rules_catalogue.cpp
  PRIVATE stampede_simulator stampede_web Boost::json)
# The real programs with that catalogue, for `./run check upgrade`.
foreach(program stampede-server stampede-cli)
  stampede_program(${program}-next-rules SOURCES support/next_rules_catalogue.cpp $<TARGET_OBJECTS:${program}>)
  set_target_properties(${program}-next-rules PROPERTIES EXCLUDE_FROM_ALL ON)
endforeach()
target_link_libraries(stampede-server-next-rules PRIVATE stampede_server_app)
target_link_libraries(stampede-cli-next-rules PRIVATE stampede_client_native Boost::json)

stampede_test(
  stampede-thread-tests
  SOURCES server/game_host_test.cpp server/listener_test.cpp
  PRIVATE stampede_server_app OpenSSL::SSL)

stampede_test(
  stampede-render-tests
  SOURCES client/animator_test.cpp client/menu_test.cpp client/render_test.cpp client/scene_test.cpp
  PRIVATE stampede_bidi stampede_io stampede_client_core)

# Links every object of client/core against test doubles only, so the link fails if core gains an I/O dependency.
stampede_test(
  stampede-client-core-tests
  SOURCES client/ascii_unicode.cpp client/client_test.cpp client/coaching_test.cpp client/screens_test.cpp
  PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,stampede_client_core>)

stampede_test(
  stampede-client-tests
  SOURCES client/app_test.cpp client/events_test.cpp client/keyboard_test.cpp client/profile_test.cpp
          client/terminal_test.cpp
  PRIVATE stampede_client_native stampede_composer stampede_window)

# The system's own Python comes first, since that is where the distribution's packages are installed.
find_program(STAMPEDE_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME Store.TheSameTestsPassOnPostgreSQL
         COMMAND ${STAMPEDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/e2e/postgres.py $<TARGET_FILE:stampede-server-tests>
                 --gtest_filter=Store.*:Web.*:BoardPages.*)

file(GLOB end_to_end CONFIGURE_DEPENDS e2e/test_*.py)
foreach(file IN LISTS end_to_end)
  get_filename_component(name ${file} NAME_WE)
  string(REPLACE "test_" "EndToEnd." name ${name})
  add_test(NAME ${name} COMMAND ${STAMPEDE_PYTHON} -B -m pytest -q -p no:cacheprovider --tb=short ${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT STAMPEDE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} TIMEOUT 600)
endforeach()

find_package(benchmark REQUIRED)
stampede_program(
  stampede-benchmarks
  SOURCES bench/benchmarks.cpp
  PRIVATE stampede_bidi stampede_client_core stampede_simulator benchmark::benchmark_main)
stampede_program(stampede-fill SOURCES bench/fill.cpp PRIVATE stampede_leaderboard)

stampede_library(
  stampede_fuzz_targets
  SOURCES fuzz/session_targets.cpp fuzz/targets.cpp
  PUBLIC stampede_composer stampede_simulator stampede_transport stampede_web)
stampede_test(stampede-fuzz-tests SOURCES fuzz/findings_test.cpp PRIVATE stampede_fuzz_targets)
# Only the `fuzz` preset can link this.
stampede_program(stampede-fuzzer SOURCES fuzz/main.cpp PRIVATE stampede_fuzz_targets)
target_link_options(stampede-fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(stampede-fuzzer PROPERTIES EXCLUDE_FROM_ALL ON)
