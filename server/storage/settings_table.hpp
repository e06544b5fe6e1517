// The `settings` table, which maps names to text.
#pragma once

#include <optional>
#include <string>

#include "server/storage/sql.hpp"

namespace stampede::server {

inline std::optional<std::string> find_setting(sql::Database& database, const char* name) {
    return database.query_optional<std::string>("SELECT value FROM settings WHERE name = $1", {name});
}

/// Replaces any stored value.
inline void save_setting(sql::Database& database, const char* name, const std::string& value) {
    database.execute_statement(
        "INSERT INTO settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2", {name, value});
}

}  // namespace stampede::server
