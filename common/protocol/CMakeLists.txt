# Messages, their codecs and the replay format. No I/O.
stampede_library(
  stampede_protocol
  SOURCES client_codec.cpp cup.cpp cup_codec.cpp login.cpp packet_codec.cpp proto_conversion.cpp replay.cpp
          server_codec.cpp
  PUBLIC stampede_util
  PRIVATE stampede_proto)
