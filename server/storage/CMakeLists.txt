find_package(SQLite3 3.35 REQUIRED)
find_package(PostgreSQL 14 REQUIRED)

# SQLite, PostgreSQL, the schema, the spool and backups.
stampede_library(
  stampede_storage
  SOURCES access.cpp backup.cpp calendar.cpp database_reader.cpp database_setup.cpp disk_reserve.cpp
          fleet.cpp identity.cpp postgres.cpp reconnecting_database.cpp record_backlog.cpp record_writer.cpp
          schema.cpp spool.cpp spool_codec.cpp sql.cpp sqlite.cpp writer_connection.cpp
  PUBLIC stampede_model stampede_io Boost::headers Threads::Threads
  PRIVATE stampede_proto spdlog::spdlog SQLite3::SQLite3 PostgreSQL::PostgreSQL)
