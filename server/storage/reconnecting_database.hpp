#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

#include "common/util/result.hpp"
#include "common/util/time.hpp"
#include "server/storage/sql.hpp"

namespace stampede::server {

/// A database connection that is opened on first use, and reopened after a failure. Not thread-safe.
class ReconnectingDatabase {
public:
    /// `timeout` applies to each statement. `on_open` runs on each new connection before anything else.
    ReconnectingDatabase(std::string location, Time timeout, std::function<void(sql::Database&)> on_open = {})
        : location_(std::move(location)), timeout_(timeout), on_open_(std::move(on_open)) {}

    /// Runs `operation`, and converts an exception to an error. For `reconnect_delay` after a failure to
    /// connect it fails immediately, so that queued callers do not each wait for a timeout. Requesting `stop`
    /// shortens the timeout.
    Result<> run_operation(const std::stop_token& stop, const std::function<void(sql::Database&)>& operation);

    /// Whether any operation has thrown `sql::Damaged`.
    [[nodiscard]] bool is_damaged() const { return is_damaged_; }

private:
    std::string location_;
    Time timeout_;
    std::function<void(sql::Database&)> on_open_;
    std::unique_ptr<sql::Database> database_;
    std::string last_error_;
    Time retry_at_{};
    bool is_damaged_ = false;
};

}  // namespace stampede::server
