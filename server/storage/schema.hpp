#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "server/storage/sql.hpp"

namespace stampede::server {

struct TableInfo {
    const char* name;
    /// The primary key, which must be the table's first `key_column_count` columns.
    const char* key;
    std::size_t key_column_count = 1;
};

/// Element N is the script that upgrades schema version N to N + 1. A released script must never change.
std::span<const std::string_view> get_migrations();
/// The tables that a backup copies, including those that only an earlier schema has.
std::span<const TableInfo> get_persistent_tables();

std::set<std::string> list_tables(sql::Database& database);
/// 0 for a database with no tables. Throws if the tables are another program's.
std::size_t get_schema_version(sql::Database& database);
/// Runs those of `migrations` that `database` lacks, in one transaction.
void apply_migrations(sql::Database& database, std::span<const std::string_view> migrations);

}  // namespace stampede::server
