# Text, addresses, time and formatting. A program that uses it must also link a definition of unicode.hpp.
stampede_library(
  stampede_util
  SOURCES address.cpp format.cpp hash.cpp qr_code.cpp site_url.cpp text.cpp
  PUBLIC stampede_sim
  PRIVATE Nettle::nettle qrcodegen::qrcodegen)
if(NOT WASI)
  target_sources(stampede_util PRIVATE boost_url_parser.cpp)
  target_link_libraries(stampede_util PRIVATE Boost::url)
endif()
target_compile_definitions(stampede_util PUBLIC STAMPEDE_RELEASE="${PROJECT_VERSION}")
