# The libraries of the WebAssembly module, compiled from the sources that scripts/library-sources has unpacked. The
# targets have the same names as in Dependencies.cmake.
enable_language(C)
add_compile_options(-flto -fvisibility=hidden -fno-stack-protector
                    "$<$<COMPILE_LANGUAGE:CXX>:-include${PROJECT_SOURCE_DIR}/cmake/single_threaded_mutex.h>")

# The host's include directory cannot be used as a whole, since it also has the host's C library.
set(host_headers ${PROJECT_BINARY_DIR}/host-headers)
file(MAKE_DIRECTORY ${host_headers})
foreach(directory boost nettle qrcodegen)
  file(CREATE_LINK ${STAMPEDE_HOST_INCLUDE_DIRECTORY}/${directory} ${host_headers}/${directory} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${host_headers})

# add_source_library(ALIAS file...)
function(add_source_library alias)
  string(MAKE_C_IDENTIFIER ${alias} name)
  add_library(${name} STATIC ${ARGN})
  add_library(${alias} ALIAS ${name})
  target_compile_options(${name} PRIVATE -w)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

file(GLOB sha256_sources ${STAMPEDE_LIBRARY_SOURCES}/nettle/sha256-compress*.c)
add_source_library(Nettle::nettle ${sha256_sources} ${STAMPEDE_LIBRARY_SOURCES}/nettle/sha256.c
                   ${STAMPEDE_LIBRARY_SOURCES}/nettle/write-be32.c)
target_include_directories(Nettle__nettle PRIVATE ${host_headers}/nettle)

add_source_library(qrcodegen::qrcodegen ${STAMPEDE_LIBRARY_SOURCES}/qr-code-generator/c/qrcodegen.c)

# The part of protobuf-lite that the generated code uses, as one translation unit.
set(protobuf_directory ${STAMPEDE_LIBRARY_SOURCES}/protobuf/src)
set(protobuf_sources
    arena arenastring generated_enum_util generated_message_util io/coded_stream io/zero_copy_stream
    io/zero_copy_stream_impl_lite message_lite parse_context repeated_field repeated_ptr_field stubs/common
    stubs/stringpiece stubs/stringprintf stubs/structurally_valid stubs/strutil wire_format_lite)
list(TRANSFORM protobuf_sources REPLACE ".+" "${protobuf_directory}/google/protobuf/\\0.cc")
add_source_library(protobuf::libprotobuf-lite ${protobuf_sources})
set_target_properties(protobuf__libprotobuf_lite PROPERTIES UNITY_BUILD ON)
target_include_directories(protobuf__libprotobuf_lite SYSTEM PUBLIC ${protobuf_directory})
target_compile_definitions(protobuf__libprotobuf_lite PUBLIC GOOGLE_PROTOBUF_NO_RTTI)

# For protobuf_generate(), which runs the host's protoc.
block(PROPAGATE Protobuf_PROTOC_EXECUTABLE)
  set(Protobuf_INCLUDE_DIR ${protobuf_directory})
  find_package(Protobuf QUIET)
endblock()
