#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "common/util/result.hpp"
#include "common/util/time.hpp"
#include "server/storage/database_setup.hpp"
#include "server/storage/reconnecting_database.hpp"

namespace stampede::server {

/// The writer thread's database connection. It detects a lost SQLite file, checkpoints the write-ahead log,
/// and logs each change between success and failure. Not thread-safe.
class WriterConnection {
public:
    using Operation = std::function<void(sql::Database&)>;

    /// `password_verifier`, if set, is saved on each connection to PostgreSQL.
    WriterConnection(StorageLocation location, std::optional<std::string> password_verifier);

    /// Runs `operation`, and returns whether it succeeded. Requesting `stop` shortens its timeout.
    bool try_write(const std::stop_token& stop, const Operation& operation);
    /// Marks the database as failing, for an `error` that occurred outside `try_write`.
    void report_failure(const std::string& error);
    /// Checkpoints a SQLite database if `force` is set, the interval has elapsed or the log is large.
    void checkpoint_if_due(const std::stop_token& stop, bool force);

    /// Whether the last write failed.
    [[nodiscard]] bool is_failing() const { return !last_error_.empty(); }
    /// Whether the SQLite file is damaged, deleted or replaced. Every later write then fails.
    [[nodiscard]] bool is_lost() const { return connection_.is_damaged(); }

private:
    void initialise_connection(sql::Database& database) const;
    /// Runs `operation` between two checks that the database's files are still at their paths.
    Result<> run_checked(const std::stop_token& stop, const Operation& operation);

    StorageLocation location_;
    std::optional<std::string> password_verifier_;
    ReconnectingDatabase connection_;
    std::string last_error_;
    bool is_checkpoint_failing_ = false;
    Time next_checkpoint_at_{};
};

}  // namespace stampede::server
