#include "server/storage/disk_reserve.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "common/crypto/crypto.hpp"
#include "common/io/files.hpp"
#include "server/storage/spool_codec.hpp"

namespace stampede::server {
namespace {

constexpr std::size_t frame_length_size = 4;
constexpr std::size_t frame_checksum_size = 8;
constexpr std::size_t frame_header_size = frame_length_size + frame_checksum_size;
constexpr std::size_t max_reserve_size = 1U << 30U;
/// The file's size changes in steps of this many bytes.
constexpr std::size_t allocation_step = 64 * 1024;
/// Always reserved: for races that start before the next call of `reserve`, and for `release_startup_space`.
constexpr std::size_t base_reserve_size = 4 * allocation_step;
constexpr std::size_t startup_space = 2 * allocation_step;
constexpr std::uintmax_t min_free_space = 512 * 1024;

Bytes compute_frame_checksum(BytesView payload) {
    return compute_sha256(payload).substr(0, frame_checksum_size);
}

}  // namespace

DiskReserve::DiskReserve(const std::filesystem::path& directory) : path_(directory / "reserve") {
    const Bytes content = read_file(path_, max_reserve_size).value_or("");
    for (BytesView rest = content; rest.size() >= frame_header_size;
         rest = BytesView(content).substr(used_size_)) {
        const BytesView payload = rest.substr(frame_header_size, read_u32(rest));
        if (payload.empty() ||
            rest.substr(frame_length_size, frame_checksum_size) != compute_frame_checksum(payload))
            break;
        recovered_records_.append_range(decode_batch(payload).records);
        used_size_ += frame_header_size + payload.size();
    }
}

std::error_code DiskReserve::open_file() {
    if (struct stat status{}; fstat(file_.get(), &status) == 0 && status.st_nlink > 0) return {};
    std::error_code ignored;
    std::filesystem::create_directories(path_.parent_path(), ignored);
    const int descriptor = open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) return platform::get_last_error();
    file_ = platform::FileDescriptor(descriptor);
    return {};
}

std::error_code DiskReserve::reserve_space(std::size_t byte_count) {
    if (const std::error_code error = open_file()) return error;
    const std::size_t required_size =
        (used_size_ + byte_count) / allocation_step * allocation_step + base_reserve_size;
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path_, error);
    if (error || size < required_size) {
        if (const int status = posix_fallocate(file_.get(), 0, static_cast<off_t>(required_size));
            status != 0)
            return {status, std::generic_category()};
    } else if (size > required_size + allocation_step) {
        std::filesystem::resize_file(path_, required_size, error);
    }
    return write_at_end({}, false);
}

std::error_code DiskReserve::write_at_end(Bytes bytes, bool durable) {
    if (const std::error_code error = open_file()) return error;
    append_u32(bytes, 0);
    const ssize_t written = pwrite(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(used_size_));
    if (written < 0) return platform::get_last_error();
    if (written < std::ssize(bytes)) return std::make_error_code(std::errc::no_space_on_device);
    return !durable || fsync(file_.get()) == 0 ? std::error_code() : platform::get_last_error();
}

std::error_code DiskReserve::append_records(std::span<const DatedRecord> records) {
    const Bytes payload = encode_batch(records);
    Bytes frame;
    append_u32(frame, static_cast<std::uint32_t>(payload.size()));
    frame += compute_frame_checksum(payload) + payload;
    const std::error_code error = write_at_end(frame, true);
    if (!error) used_size_ += frame.size();
    return error;
}

std::error_code DiskReserve::clear() {
    recovered_records_.clear();
    return std::exchange(used_size_, 0) == 0 ? std::error_code() : write_at_end({}, true);
}

void DiskReserve::release_startup_space() const {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path_, error);
    if (error || std::filesystem::space(path_, error).available >= startup_space) return;
    const std::uintmax_t min_size = used_size_ + frame_length_size;
    std::filesystem::resize_file(path_, std::max(size, min_size + startup_space) - startup_space, error);
}

bool is_disk_full(const std::filesystem::path& directory) {
    std::error_code error;
    const std::filesystem::space_info space = std::filesystem::space(directory, error);
    // Some network file systems report a capacity of 0.
    return !error && space.capacity > 0 && space.available < min_free_space;
}

}  // namespace stampede::server
