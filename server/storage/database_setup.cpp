#include "server/storage/database_setup.hpp"

#include <format>

#include "common/crypto/crypto.hpp"
#include "server/storage/backup.hpp"
#include "server/storage/schema.hpp"

namespace stampede::server {
namespace {

namespace fs = std::filesystem;

/// Every game server creates the spool directory once its database is ready.
bool has_been_used(const StorageLocation& location) {
    return fs::exists(location.get_spool_directory()) ||
           fs::exists(location.data_directory / "fleet-identity");
}

[[noreturn]] void throw_missing_database(const StorageLocation& location, bool was_lost) {
    const std::string directory = location.data_directory.string();
    const bool is_postgres = sql::is_postgres(location.database);
    const std::string problem = is_postgres ? "the PostgreSQL database holds no Stampede data"
                                            : std::format("there is no database in {}", directory);
    if (!was_lost) {
        throw sql::Error(std::format(
            "{}; {}", problem, is_postgres ? "check --database" : "name the server's directory with --data"));
    }
    throw sql::Error(std::format(
        "{}, but a server has run on {} before. Nothing was changed: check --database, or restore a backup, or move that directory away to start a new server",
        problem, directory));
}

std::unique_ptr<sql::Database> open_sqlite_file(const StorageLocation& location, CreatePolicy policy) {
    const fs::path file = location.database;
    if (fs::exists(file) && (fs::file_size(file) > 0 || policy != CreatePolicy::always))
        return sql::open_sqlite(file);

    const fs::path log = sql::get_log_path(file);
    const bool was_lost = fs::exists(log) || has_been_used(location);
    if (policy == CreatePolicy::never || (policy == CreatePolicy::on_first_start && was_lost))
        throw_missing_database(location, was_lost);
    // SQLite would delete the lost database's log, which may hold the only copy of its last runs.
    if (fs::exists(log) && fs::file_size(log) > 0)
        fs::rename(log, std::format("{}.{}.orphaned", log.string(), to_hex(generate_random_bytes(3))));
    return sql::create_sqlite(file);
}

/// False if the version cannot be read, as after a timeout.
bool is_known_to_have_version(sql::Database& database, std::size_t version) {
    try {
        return get_schema_version(database) == version;
    } catch (const sql::Error&) {
        return false;
    }
}

}  // namespace

void migrate_schema(sql::Database& database, const std::filesystem::path& backup_directory,
                    std::span<const std::string_view> migrations) {
    const std::size_t version = get_schema_version(database);
    if (version > migrations.size()) {
        throw sql::Error(std::format(
            "the database is from a newer Stampede (schema {}; this one knows {}). It was left as it is: update the server",
            version, migrations.size()));
    }
    database.prepare_for_writing();
    if (version == migrations.size()) return;
    if (version == 0) return apply_migrations(database, migrations);
    const auto backup =
        backup_directory / std::format("schema-{}-{}.db", version, to_hex(generate_random_bytes(3)));
    back_up_database(database, backup);
    try {
        database.run_bulk([&] { apply_migrations(database, migrations); });
    } catch (...) {
        // After a rollback the backup is redundant, and a restart loop would fill the disk with more.
        if (is_known_to_have_version(database, version)) std::filesystem::remove(backup);
        throw;
    }
}

std::unique_ptr<sql::Database> prepare_database(const StorageLocation& location, CreatePolicy policy) {
    auto database = sql::is_postgres(location.database) ? sql::open_database(location.database)
                                                        : open_sqlite_file(location, policy);
    // A restore that failed leaves the tables without the server's secret.
    const bool is_blank =
        get_schema_version(*database) == 0 ||
        !database->query_optional<int>(
            "SELECT 1 FROM settings WHERE name = 'secret' UNION ALL SELECT 1 FROM runs LIMIT 1");
    if (is_blank && policy != CreatePolicy::always &&
        (policy == CreatePolicy::never || has_been_used(location)))
        throw_missing_database(location, has_been_used(location));
    migrate_schema(*database, location.get_backup_directory());
    return database;
}

}  // namespace stampede::server
