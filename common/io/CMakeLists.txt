# Files, streams, certificates and operating-system calls.
stampede_library(
  stampede_io
  SOURCES certificate.cpp files.cpp platform_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.cpp
  PUBLIC stampede_crypto stampede_unicode
  PRIVATE Boost::headers OpenSSL::SSL)

if(STAMPEDE_DESKTOP AND WIN32)
  stampede_library(stampede_display SOURCES display_windows.cpp PRIVATE stampede_io)
elseif(STAMPEDE_DESKTOP)
  find_package(X11 REQUIRED)
  find_package(Fontconfig REQUIRED)
  stampede_library(stampede_display SOURCES display_posix.cpp PRIVATE X11::X11 Fontconfig::Fontconfig)
endif()
