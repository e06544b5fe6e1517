# Random numbers, signing and sealing.
stampede_library(
  stampede_crypto
  SOURCES aes_gcm_cipher.cpp crypto.cpp
  PUBLIC stampede_protocol
  PRIVATE OpenSSL::Crypto Nettle::nettle)
