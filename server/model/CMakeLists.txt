# Ids, records and store interfaces: the types that the rest of the server shares.
stampede_library(
  stampede_model
  SOURCES access_rules.cpp word_filter.cpp
  PUBLIC stampede_crypto stampede_unicode)
