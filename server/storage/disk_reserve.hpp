#pragma once

#include <filesystem>
#include <span>
#include <system_error>
#include <vector>

#include "common/io/file_descriptor.hpp"
#include "server/model/records.hpp"

namespace stampede::server {

/// A preallocated file that takes the records of the races in progress when the disk is full. It is
/// overwritten in place, so no other program can take its space first.
///
/// The file is a sequence of frames, ended by a length of 0: a big-endian length (4 bytes), the start of the
/// payload's SHA-256 (8 bytes), and a batch in the spool's format as the payload.
class DiskReserve {
public:
    /// Reads the file in `directory`, if there is one, and writes nothing.
    explicit DiskReserve(const std::filesystem::path& directory);

    /// The records that the file held at construction.
    [[nodiscard]] const std::vector<DatedRecord>& get_recovered_records() const { return recovered_records_; }

    /// Resizes the file so that `byte_count` more bytes can be appended, and checks that it is writable.
    std::error_code reserve_space(std::size_t byte_count);
    /// Durable when it returns.
    std::error_code append_records(std::span<const DatedRecord> records);
    /// Discards the records, and keeps the space allocated.
    std::error_code clear();
    /// If the disk is full, frees enough for the small files that a server writes at start-up.
    void release_startup_space() const;

private:
    /// Opens the file unless it is open and still has its name.
    [[nodiscard]] std::error_code open_file();
    /// Writes `bytes` after the last frame, followed by the terminator.
    [[nodiscard]] std::error_code write_at_end(Bytes bytes, bool durable);

    std::filesystem::path path_;
    /// Kept open, so that it can be written while the process is out of descriptors.
    platform::FileDescriptor file_;
    std::size_t used_size_ = 0;
    std::vector<DatedRecord> recovered_records_;
};

/// Whether the file system of `directory` has too little space left for a commit.
bool is_disk_full(const std::filesystem::path& directory);

}  // namespace stampede::server
