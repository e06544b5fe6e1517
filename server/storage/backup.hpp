#pragma once

#include <filesystem>
#include <functional>

#include "server/storage/sql.hpp"

namespace stampede::server {

/// Copies `database`, including the server's private key, to the new SQLite file `file`. A server may be
/// running. `finalise` may add to the copy before it is renamed to `file`; after any failure no file exists.
void back_up_database(sql::Database& database, const std::filesystem::path& file,
                      const std::function<void(sql::Database&)>& finalise = {});

/// Copies every persistent table. Throws if the schema versions differ or `target` has any run.
void copy_database(sql::Database& source, sql::Database& target);

}  // namespace stampede::server
