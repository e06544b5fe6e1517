#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <span>
#include <vector>

#include "common/util/result.hpp"
#include "server/storage/spool_codec.hpp"

namespace stampede::server {

/// A durable queue of the batches that the database has not accepted yet, with one file for each.
class Spool {
public:
    /// At this count, `push_batch` fails. It is at least 14 hours of batches.
    static constexpr std::size_t max_batches = 100'000;

    /// Adopts the files that an earlier process left in `directory`.
    explicit Spool(std::filesystem::path directory);

    [[nodiscard]] bool empty() const { return sequence_numbers_.empty(); }
    [[nodiscard]] std::size_t get_batch_count() const { return sequence_numbers_.size(); }
    [[nodiscard]] std::filesystem::path get_path(std::size_t index) const;

    /// Durable when it returns.
    Result<> push_batch(std::span<const DatedRecord> batch);
    /// Fails only if the file cannot be read. One that no longer exists is an empty batch.
    [[nodiscard]] Result<DecodedBatch> read_batch(std::size_t index) const;
    /// Deletes the oldest file.
    void pop_batch();
    /// Renames the oldest file so that it ends in .damaged, and returns its new path.
    std::filesystem::path quarantine_oldest();

private:
    [[nodiscard]] std::filesystem::path make_path(std::uint64_t sequence_number) const;

    std::filesystem::path directory_;
    std::deque<std::uint64_t> sequence_numbers_;
};

/// The records of a spool directory that may not be in the database yet.
struct PendingRecords {
    /// Oldest first.
    std::vector<DatedRecord> records;
    /// One message for each file that could not be read in full.
    std::vector<std::string> errors;
};

/// Safe while a server is running. Call it before reading the database, since records move from the spool to
/// the database.
PendingRecords read_pending_records(const std::filesystem::path& directory);

}  // namespace stampede::server
