// Opens a server's database, and distinguishes a first start from one whose database has been lost.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "server/storage/schema.hpp"
#include "server/storage/sql.hpp"

namespace stampede::server {

struct StorageLocation {
    /// A postgresql:// URL, or the path of the SQLite file.
    std::string database;
    std::filesystem::path data_directory;

    [[nodiscard]] std::filesystem::path get_spool_directory() const { return data_directory / "spool"; }
    [[nodiscard]] std::filesystem::path get_backup_directory() const { return data_directory / "backups"; }
};

/// What to do if the database is missing or has no tables.
enum class CreatePolicy : std::uint8_t {
    never,
    /// Only if no server has used the data directory before.
    on_first_start,
    always,
};

/// Applies the missing `migrations`, after writing a backup into `backup_directory`. Throws, and writes
/// nothing, if the database is damaged, has a newer schema or belongs to another program.
void migrate_schema(sql::Database& database, const std::filesystem::path& backup_directory,
                    std::span<const std::string_view> migrations = get_migrations());

/// Opens the database and migrates it to the current schema. Throws with the cause and the remedy.
std::unique_ptr<sql::Database> prepare_database(const StorageLocation& location, CreatePolicy policy);

}  // namespace stampede::server
