#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>

#include "server/storage/reconnecting_database.hpp"

namespace stampede::server {

/// A thread that runs read-only queries, so that no network or shard thread blocks on the database.
class DatabaseReader {
public:
    static constexpr std::size_t max_queue_size = 4096;

    explicit DatabaseReader(std::string location);

    /// Runs `query` in a read transaction, and passes its result or the error to `on_done`. `query` takes a
    /// `sql::Database&`, returns a `Value` or a `Result<Value>`, and must be safe to retry. Thread-safe. If
    /// `max_queue_size` jobs are queued, `on_done` is called immediately with an error; otherwise it is
    /// called on the reader's thread. Destruction drops the queued jobs.
    template <typename Value, typename Query>
    void submit_query(Query query, std::move_only_function<void(Result<Value>&&)> on_done) {
        enqueue_job(
            [query = std::move(query), on_done = std::move(on_done)](const Executor& executor) mutable {
                Result<Value> value;
                const Result<> status = executor([&](sql::Database& database) { value = query(database); });
                if (!status) value = make_error(status.error());
                on_done(std::move(value));
            });
    }

private:
    using Transaction = std::function<void(sql::Database&)>;
    /// Runs a transaction, or returns why it could not.
    using Executor = std::function<Result<>(const Transaction&)>;
    using Job = std::move_only_function<void(const Executor&)>;

    void enqueue_job(Job job);
    void run_loop(const std::stop_token& stop);
    Result<> run_transaction(const std::stop_token& stop, const Transaction& transaction);

    bool is_failing_ = false;
    ReconnectingDatabase connection_;
    std::mutex mutex_;
    std::condition_variable_any job_available_;
    std::deque<Job> jobs_;
    std::jthread thread_;
};

}  // namespace stampede::server
