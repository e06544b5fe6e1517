# Sockets, TLS, HTTP and WebSocket.
stampede_library(
  stampede_transport
  SOURCES browser_policy.cpp http_messages.cpp ip.cpp listener.cpp movable_strand.cpp probe.cpp sockets.cpp tls.cpp
  PUBLIC stampede_model stampede_io Boost::headers Threads::Threads
  PRIVATE OpenSSL::SSL spdlog::spdlog)
# GCC inlines only one of the two allocation functions of Asio's coroutine frames, and then reports a mismatch.
target_compile_options(stampede_transport PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>)
