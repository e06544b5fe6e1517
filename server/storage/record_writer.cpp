#include "server/storage/record_writer.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <utility>

#include <spdlog/spdlog.h>

#include "common/io/thread_scheduling.hpp"

namespace stampede::server {
namespace {

constexpr Time retry_interval = 500ms;
/// The minimum time between commits, each of which costs far more than a record.
constexpr Time commit_interval = 100ms;
/// The disk and the database's files are checked this often while there is nothing to write.
constexpr Time idle_check_interval = 1s;
/// At shutdown, the batches that are not stored within this time go to the spool, which is faster.
constexpr Time shutdown_flush_timeout = 700ms;
/// If another program's transaction prevents checkpoints, records go to the spool once the log has this size.
constexpr std::uintmax_t max_log_size = 128U << 20U;

}  // namespace

RecordWriter::RecordWriter(Config config, StoreFunction store_function, Callbacks callbacks)
    : config_(std::move(config)),
      store_function_(std::move(store_function)),
      callbacks_(std::move(callbacks)),
      connection_(config_.location, config_.password_verifier),
      spool_(config_.location.get_spool_directory()),
      backlog_(config_.location.get_spool_directory()),
      publisher_(config_.server, sql::is_postgres(config_.location.database)),
      backlog_size_(backlog_.get_records().size()),
      spooled_batch_count_(spool_.get_batch_count()) {
    backlog_.sync_reserve(reserve_size_);
    if (backlog_.get_reserve_error() || is_disk_full(config_.location.data_directory))
        state_ = compute_state();
    thread_ = std::jthread([this](const std::stop_token& stop) { run_loop(stop); });
}

void RecordWriter::enqueue_record(DatedRecord record) {
    const std::scoped_lock lock(mutex_);
    incoming_records_.push_back(std::move(record));
    ++backlog_size_;
    if (incoming_records_.size() == 1) input_available_.notify_one();
}

void RecordWriter::publish_lobbies(std::vector<FleetLobby> lobbies) {
    const std::scoped_lock lock(mutex_);
    incoming_lobbies_ = std::move(lobbies);
    input_available_.notify_one();
}

std::size_t RecordWriter::flush_and_stop() {
    thread_.request_stop();
    thread_.join();
    return backlog_.get_unmirrored_count();
}

bool RecordWriter::store_batch(const std::stop_token& stop, std::span<const DatedRecord> batch) {
    std::vector<Receipt> receipts;
    const bool is_stored = connection_.try_write(stop, [&](sql::Database& database) {
        if (database.get_log_size() > max_log_size)
            throw sql::Error(
                "the write-ahead log is at its limit, because another program holds a transaction open");
        receipts = store_function_(database, batch, config_.secret);
    });
    if (is_stored) callbacks_.on_stored(std::move(receipts));
    connection_.checkpoint_if_due(stop, false);
    return is_stored;
}

bool RecordWriter::spool_batch(std::span<const DatedRecord> batch) {
    const Result<> result = spool_.push_batch(batch);
    if (!std::exchange(is_spool_failing_, !result) && !result)
        spdlog::error("runs cannot be spooled: {}", result.error());
    return result.has_value();
}

bool RecordWriter::drain_spool(const std::stop_token& stop) {
    while (!spool_.empty() && !stop.stop_requested()) {
        const auto batch = spool_.read_batch(0);
        if (!batch) connection_.report_failure(batch.error());
        if (!batch || !store_batch(stop, batch->records)) break;
        if (batch->complete) {
            spool_.pop_batch();
        } else {
            spdlog::error(
                "{} is damaged, or from a newer release; {} of its records could be read and are stored",
                spool_.quarantine_oldest().string(), batch->records.size());
        }
    }
    return spool_.empty();
}

bool RecordWriter::flush_backlog(const std::stop_token& stop, bool use_database) {
    const Time shutdown_deadline = get_steady_time() + shutdown_flush_timeout;
    const std::span<const DatedRecord> records = backlog_.get_records();
    std::size_t flushed_count = 0;
    while (flushed_count < records.size()) {
        const auto batch =
            records.subspan(flushed_count, std::min(records.size() - flushed_count, max_batch_size));
        const bool has_timed_out = stop.stop_requested() && get_steady_time() > shutdown_deadline;
        use_database = use_database && !has_timed_out && store_batch(stop, batch);
        if (!use_database && !spool_batch(batch)) break;
        flushed_count += batch.size();
        backlog_size_ -= batch.size();
    }
    backlog_.remove_oldest(flushed_count);
    spooled_batch_count_ = spool_.get_batch_count();
    return use_database;
}

StorageState RecordWriter::compute_state() const {
    // While PostgreSQL accepts the records, the local disk is not needed.
    if (!sql::is_postgres(config_.location.database) || connection_.is_failing()) {
        const std::error_code error = backlog_.get_reserve_error();
        if (is_disk_full(config_.location.data_directory) || error == std::errc::no_space_on_device ||
            error.value() == EDQUOT)
            return StorageState::disk_full;
        if (error || !backlog_.get_records().empty()) return StorageState::disk_unwritable;
    }
    if (connection_.is_lost()) return StorageState::database_lost;
    return connection_.is_failing() ? StorageState::database_unavailable : StorageState::healthy;
}

void RecordWriter::run_loop(const std::stop_token& stop) {
    become_background_thread("writer");
    bool is_caught_up = false;
    for (bool is_stopping = false; !is_stopping;) {
        std::unique_lock lock(mutex_);
        if (is_caught_up) {
            input_available_.wait_for(lock, stop, idle_check_interval,
                                      [this] { return !incoming_records_.empty() || incoming_lobbies_; });
        }
        is_stopping = stop.stop_requested();
        auto records = std::exchange(incoming_records_, {});
        const auto lobbies = std::exchange(incoming_lobbies_, std::nullopt);
        lock.unlock();

        const Time start = get_steady_time();
        backlog_.append_records(std::move(records));
        // The spool is drained first, since a `RaceEnd` must be stored after its race's runs.
        is_caught_up = flush_backlog(stop, drain_spool(stop) && !(is_stopping && connection_.is_failing()));
        if (is_caught_up && (lobbies || is_stopping)) {
            connection_.try_write(stop, [&](sql::Database& database) {
                is_stopping ? publisher_.withdraw_server(database)
                            : publisher_.publish_lobbies(database, *lobbies, start);
            });
        }
        connection_.checkpoint_if_due(stop, is_stopping);
        backlog_.sync_reserve(reserve_size_);
        if (const StorageState state = compute_state(); state_.exchange(state) != state)
            callbacks_.on_state_change(state);

        const Time interval = is_caught_up ? commit_interval : retry_interval;
        lock.lock();
        input_available_.wait_for(lock, stop, interval - (get_steady_time() - start), [] { return false; });
    }
}

}  // namespace stampede::server
