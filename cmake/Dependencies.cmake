# All dependencies are system packages. `./run` installs them on systems that have apt.
find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json url)
find_package(OpenSSL 3 REQUIRED)

# Imports a C library that has no CMake package.
function(import_c_library target library header)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  find_path(${library}_INCLUDE_DIR ${header} REQUIRED)
  add_library(${target} UNKNOWN IMPORTED)
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION ${${library}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES
                                                                                     ${${library}_INCLUDE_DIR})
endfunction()
import_c_library(Nettle::nettle nettle nettle/gcm.h)
import_c_library(qrcodegen::qrcodegen qrcodegen qrcodegen/qrcodegen.h)

# From version 22 Protobuf needs Abseil, which only its CMake package configuration links. Debian 12 ships none.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf REQUIRED)
endif()
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)
