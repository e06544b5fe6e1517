#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <system_error>
#include <vector>

#include "server/model/records.hpp"
#include "server/storage/disk_reserve.hpp"

namespace stampede::server {

/// A queue of the records that are in neither the database nor the spool. It mirrors them into the disk
/// reserve, so that they survive a restart on a full disk. Not thread-safe.
class RecordBacklog {
public:
    /// Starts with the records that an earlier process left in the reserve in `directory`.
    explicit RecordBacklog(const std::filesystem::path& directory);

    /// Oldest first.
    [[nodiscard]] std::span<const DatedRecord> get_records() const { return records_; }
    /// How many records exist only in memory.
    [[nodiscard]] std::size_t get_unmirrored_count() const { return records_.size() - mirrored_count_; }
    /// The result of the last `sync_reserve`.
    [[nodiscard]] std::error_code get_reserve_error() const { return reserve_error_; }

    void append_records(std::vector<DatedRecord> records);
    void remove_oldest(std::size_t record_count);
    /// Mirrors every record into the reserve, and allocates `spare_byte_count` bytes more.
    void sync_reserve(std::size_t spare_byte_count);

private:
    DiskReserve reserve_;
    std::vector<DatedRecord> records_;
    /// The length of the prefix of `records_` that is also in `reserve_`.
    std::size_t mirrored_count_;
    std::error_code reserve_error_;
};

}  // namespace stampede::server
