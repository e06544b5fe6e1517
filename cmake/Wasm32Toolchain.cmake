# The toolchain of the browser's WebAssembly module: Clang 22 with Debian's WASI libraries.
set(CMAKE_SYSTEM_NAME WASI)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_CXX_COMPILER clang++-22)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
# A default configuration file would select the host's C++ library. Debian's libraries are under the deprecated name of
# the target.
set(CMAKE_C_FLAGS_INIT "--no-default-config -Wno-deprecated")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -fno-exceptions -fno-rtti")
# The host's `ar` cannot index WebAssembly objects, and the linker needs no index.
foreach(language C CXX)
  set(CMAKE_${language}_CREATE_STATIC_LIBRARY "ar rcS <TARGET> <OBJECTS>")
endforeach()
