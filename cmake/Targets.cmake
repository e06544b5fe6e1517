# Sets the include path and warnings of the target `name`. Generated and third-party code does not use it.
function(stampede_target name)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  if(MSVC)
    target_compile_options(${name} PRIVATE /W4 /utf-8)
  else()
    # Designated initialisers deliberately omit the fields that keep their default values.
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wpedantic
                                           -Wno-missing-field-initializers)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    target_compile_options(
      ${name} PRIVATE --warning-suppression-mappings=${PROJECT_SOURCE_DIR}/cmake/clang-warning-suppressions.txt)
  endif()
endfunction()

# stampede_library(NAME SOURCES file... [PUBLIC target...] [PRIVATE target...])
function(stampede_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  stampede_target(${name})
endfunction()

# stampede_program(NAME SOURCES file... [PRIVATE target...])
function(stampede_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PRIVATE")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_PRIVATE})
  stampede_target(${name})
endfunction()
