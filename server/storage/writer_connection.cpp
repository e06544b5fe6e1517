#include "server/storage/writer_connection.hpp"

#include <algorithm>
#include <cstdint>
#include <format>
#include <utility>

#include <spdlog/spdlog.h>

#include "common/crypto/crypto.hpp"
#include "server/storage/access.hpp"
#include "server/storage/backup.hpp"
#include "server/storage/schema.hpp"

namespace stampede::server {
namespace {

constexpr Time write_timeout = 10s;
/// With the writer's `idle_check_interval`, this bounds how stale a copy of the SQLite file alone can be.
constexpr Time checkpoint_interval = 2s;
/// A log of an eighth of the database's size, clamped to these bounds, is checkpointed early. In a large
/// database a long log lets many commits share one write of each page.
constexpr std::uintmax_t min_checkpoint_log_size = 512 * 1024;
constexpr std::uintmax_t max_checkpoint_log_size = 64U << 20U;

/// Copies a database whose file is gone through the connection that still has it open. Returns the remedy.
std::string rescue_database(sql::Database& database, const std::filesystem::path& backup_directory) {
    const auto file = backup_directory / std::format("rescued-{}.db", to_hex(generate_random_bytes(3)));
    try {
        back_up_database(database, file);
        return std::format("its content is saved as {}. Stop the server, and restore that or another backup",
                           file.string());
    } catch (const std::exception&) {
        return "its content could not be saved. Stop the server, and restore a backup";
    }
}

}  // namespace

WriterConnection::WriterConnection(StorageLocation location, std::optional<std::string> password_verifier)
    : location_(std::move(location)),
      password_verifier_(std::move(password_verifier)),
      connection_(location_.database, write_timeout,
                  [this](sql::Database& database) { initialise_connection(database); }) {}

void WriterConnection::initialise_connection(sql::Database& database) const {
    if (!sql::is_postgres(location_.database)) return;
    // The server may have started while the database was unavailable, and so not have checked it yet.
    if (get_schema_version(database) == 0)
        throw sql::Error("the PostgreSQL database has lost its tables; restore a backup");
    migrate_schema(database, location_.get_backup_directory());
    if (password_verifier_) save_password_verifier(database, *password_verifier_);
}

Result<> WriterConnection::run_checked(const std::stop_token& stop, const Operation& operation) {
    // Further writes could add to the damage. Records are spooled until a backup has been restored.
    if (is_lost()) return make_error(last_error_);
    const Result<> result = connection_.run_operation(stop, [&](sql::Database& database) {
        try {
            database.check_files();
            operation(database);
            database.check_files();
        } catch (const sql::FileDetached& error) {
            throw sql::Damaged(std::format("{}; {}", error.what(),
                                           rescue_database(database, location_.get_backup_directory())));
        }
    });
    if (is_lost()) {
        last_error_ = result.error();
        spdlog::error("{}", last_error_);
    }
    return result;
}

bool WriterConnection::try_write(const std::stop_token& stop, const Operation& operation) {
    if (const Result<> result = run_checked(stop, operation); !result) {
        report_failure(result.error());
        return false;
    }
    if (is_failing()) spdlog::info("runs are being stored again");
    last_error_.clear();
    return true;
}

void WriterConnection::report_failure(const std::string& error) {
    if (!is_failing()) spdlog::warn("runs are kept waiting: {}", error);
    last_error_ = error;
}

void WriterConnection::checkpoint_if_due(const std::stop_token& stop, bool force) {
    if (sql::is_postgres(location_.database)) return;
    const Result<> result = run_checked(stop, [&](sql::Database& database) {
        const auto size_limit =
            std::clamp(database.get_file_size() / 8, min_checkpoint_log_size, max_checkpoint_log_size);
        if (!force && get_steady_time() < next_checkpoint_at_ && database.get_log_size() < size_limit) return;
        next_checkpoint_at_ = get_steady_time() + checkpoint_interval;
        database.checkpoint_log();
        is_checkpoint_failing_ = false;
    });
    if (!result && !is_lost() && !std::exchange(is_checkpoint_failing_, true))
        spdlog::warn("cannot checkpoint the database: {}", result.error());
}

}  // namespace stampede::server
