# The minimum compiler versions. scripts/toolchain.sh checks the same ones before it installs anything.
set(minimum_version_GNU 16)
set(minimum_version_Clang 22)
if(MINGW)
  # The newest MinGW that is packaged for Linux hosts.
  set(minimum_version_GNU 15)
endif()
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${minimum_version_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR "Stampede needs GCC 16 or Clang 22, but ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
endif()

# This compiler's libstdc++ is newer than that of most distributions. Every build links it statically, so the
# programs that are tested are the ones that are packaged.
if(LINUX)
  add_link_options(-static-libstdc++)
  # std::format needs arithmetic helpers that an older libgcc_s lacks. This takes those from libgcc.a, and leaves the
  # unwinder shared with the system's C++ libraries.
  string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -lgcc")
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()
