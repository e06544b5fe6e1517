#include "server/storage/database_reader.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "common/io/thread_scheduling.hpp"

namespace stampede::server {

DatabaseReader::DatabaseReader(std::string location)
    : connection_(std::move(location), sql::default_timeout),
      thread_([this](const std::stop_token& stop) { run_loop(stop); }) {}

void DatabaseReader::enqueue_job(Job job) {
    std::unique_lock lock(mutex_);
    if (jobs_.size() >= max_queue_size) {
        lock.unlock();
        job([](const Transaction&) { return make_error("The leaderboard is busy. Try again in a moment."); });
        return;
    }
    jobs_.push_back(std::move(job));
    job_available_.notify_one();
}

void DatabaseReader::run_loop(const std::stop_token& stop) {
    become_background_thread("reader");
    while (true) {
        std::unique_lock lock(mutex_);
        job_available_.wait(lock, stop, [this] { return !jobs_.empty(); });
        if (stop.stop_requested()) return;
        Job job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job([&](const Transaction& transaction) { return run_transaction(stop, transaction); });
    }
}

Result<> DatabaseReader::run_transaction(const std::stop_token& stop, const Transaction& transaction) {
    const auto try_transaction = [&] {
        return connection_.run_operation(stop, [&](sql::Database& database) {
            database.run_read_transaction([&] { transaction(database); });
        });
    };
    // The first failure may only mean that the database has restarted since this connection was last used.
    const Result<> result = try_transaction().or_else([&](const std::string&) { return try_transaction(); });
    if (!std::exchange(is_failing_, !result) && !result)
        spdlog::warn("cannot read the database: {}", result.error());
    // The database's error is only logged, since it can contain paths and addresses.
    return result ? result
                  : make_error("The leaderboard cannot be reached right now. Try again in a moment.");
}

}  // namespace stampede::server
