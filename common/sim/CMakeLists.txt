# The simulation. It needs the standard library and nothing else.
stampede_library(
  stampede_sim
  SOURCES autopilot.cpp boost.cpp clearance.cpp course.cpp jump.cpp keys.cpp obstacle.cpp obstacle_generator.cpp
          rule_catalogue.cpp rule_set.cpp runner.cpp)
set_source_files_properties(rule_catalogue.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
