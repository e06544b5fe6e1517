#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "server/storage/database_setup.hpp"
#include "server/storage/fleet.hpp"
#include "server/storage/record_backlog.hpp"
#include "server/storage/spool.hpp"
#include "server/storage/storage_state.hpp"
#include "server/storage/writer_connection.hpp"

namespace stampede::server {

/// The thread that stores records, in the order in which they are enqueued. A batch that the database
/// rejects goes to the spool, and one that the spool rejects stays in the backlog. Both are retried until
/// they are stored.
class RecordWriter {
public:
    /// In records per commit.
    static constexpr std::size_t max_batch_size = 4'000;
    /// The caller must start no races while `get_backlog_size` exceeds this.
    static constexpr std::size_t max_backlog_size = 200'000;

    struct Config {
        StorageLocation location;
        /// Passed to the `StoreFunction`.
        Bytes secret;
        FleetMember server;
        /// Saved on each connection to PostgreSQL, which may have been unavailable at start-up.
        std::optional<std::string> password_verifier;
    };

    /// Called on the writer's thread.
    struct Callbacks {
        /// Called after each commit.
        std::function<void(std::vector<Receipt>)> on_stored;
        std::function<void(StorageState)> on_state_change = [](StorageState) {};
    };

    /// Stores a batch in one durable transaction. It must be idempotent, since a batch may be retried.
    using StoreFunction =
        std::function<std::vector<Receipt>(sql::Database&, std::span<const DatedRecord>, BytesView secret)>;

    RecordWriter(Config config, StoreFunction store_function, Callbacks callbacks);

    // Thread-safe.
    void enqueue_record(DatedRecord record);
    void publish_lobbies(std::vector<FleetLobby> lobbies);
    /// Sets how many bytes the records of the races in progress will need.
    void set_reserve_size(std::size_t byte_count) { reserve_size_ = byte_count; }
    /// The number of records that are neither stored nor spooled.
    [[nodiscard]] std::size_t get_backlog_size() const { return backlog_size_; }
    [[nodiscard]] std::size_t get_spooled_batch_count() const { return spooled_batch_count_; }
    [[nodiscard]] StorageState get_state() const { return state_; }

    /// Makes a last attempt to persist every record, and joins the thread. Returns the number of lost
    /// records.
    std::size_t flush_and_stop();

private:
    void run_loop(const std::stop_token& stop);
    bool store_batch(const std::stop_token& stop, std::span<const DatedRecord> batch);
    bool spool_batch(std::span<const DatedRecord> batch);
    /// Stores the spooled batches, oldest first. Returns whether the spool is now empty.
    bool drain_spool(const std::stop_token& stop);
    /// Stores the backlog if `use_database` is set, and spools the rest. Returns whether the database was
    /// used and accepted every batch.
    bool flush_backlog(const std::stop_token& stop, bool use_database);
    [[nodiscard]] StorageState compute_state() const;

    Config config_;
    StoreFunction store_function_;
    Callbacks callbacks_;
    WriterConnection connection_;
    Spool spool_;
    RecordBacklog backlog_;
    FleetPublisher publisher_;
    bool is_spool_failing_ = false;

    /// Guards `incoming_records_` and `incoming_lobbies_`.
    std::mutex mutex_;
    std::condition_variable_any input_available_;
    std::vector<DatedRecord> incoming_records_;
    std::optional<std::vector<FleetLobby>> incoming_lobbies_;

    std::atomic<std::size_t> backlog_size_;
    std::atomic<std::size_t> spooled_batch_count_;
    std::atomic<std::size_t> reserve_size_ = 0;
    std::atomic<StorageState> state_ = StorageState::healthy;
    std::jthread thread_;
};

}  // namespace stampede::server
