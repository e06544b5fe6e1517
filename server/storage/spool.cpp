#include "server/storage/spool.hpp"

#include <algorithm>
#include <format>

#include "common/crypto/crypto.hpp"
#include "common/io/files.hpp"
#include "common/util/text.hpp"
#include "server/storage/disk_reserve.hpp"

namespace stampede::server {
namespace {

constexpr std::size_t max_spool_file_size = 1U << 30U;

}  // namespace

Spool::Spool(std::filesystem::path directory) : directory_(std::move(directory)) {
    std::error_code ignored;
    for (const auto& file : std::filesystem::directory_iterator(directory_, ignored)) {
        const auto sequence_number = parse_number<std::uint64_t>(file.path().stem().string());
        if (sequence_number && file.path() == make_path(*sequence_number))
            sequence_numbers_.push_back(*sequence_number);
    }
    std::ranges::sort(sequence_numbers_);
}

std::filesystem::path Spool::make_path(std::uint64_t sequence_number) const {
    return directory_ / std::format("{}.batch", sequence_number);
}

std::filesystem::path Spool::get_path(std::size_t index) const {
    return make_path(sequence_numbers_.at(index));
}

Result<> Spool::push_batch(std::span<const DatedRecord> batch) {
    if (sequence_numbers_.size() >= max_batches)
        return make_error(std::format("the spool has its limit of {} batches", max_batches));
    const std::uint64_t sequence_number = sequence_numbers_.empty() ? 1 : sequence_numbers_.back() + 1;
    return write_file(make_path(sequence_number), encode_batch(batch)).transform([&] {
        sequence_numbers_.push_back(sequence_number);
    });
}

Result<DecodedBatch> Spool::read_batch(std::size_t index) const {
    const auto content = read_file(get_path(index), max_spool_file_size);
    if (std::error_code error; !content && !std::filesystem::exists(get_path(index), error) && !error)
        return DecodedBatch{.complete = true};
    return content.transform(decode_batch);
}

void Spool::pop_batch() {
    // If this fails the batch is stored again at the next start, which changes nothing.
    std::error_code ignored;
    std::filesystem::remove(get_path(0), ignored);
    sequence_numbers_.pop_front();
}

std::filesystem::path Spool::quarantine_oldest() {
    const std::filesystem::path new_path =
        std::format("{}.{}.damaged", get_path(0).string(), to_hex(generate_random_bytes(3)));
    std::error_code ignored;
    std::filesystem::rename(get_path(0), new_path, ignored);
    sequence_numbers_.pop_front();
    return new_path;
}

PendingRecords read_pending_records(const std::filesystem::path& directory) {
    PendingRecords pending;
    std::error_code error;
    for (const auto& file : std::filesystem::directory_iterator(directory, error)) {
        if (file.path().extension() == ".damaged")
            pending.errors.push_back(std::format("{} is a damaged spool file; delete it once it is of no use",
                                                 file.path().string()));
    }
    if (error && error != std::errc::no_such_file_or_directory)
        pending.errors.push_back(std::format("cannot read {}: {}", directory.string(), error.message()));

    // Read first, since its records move to the spool's files.
    const DiskReserve reserve(directory);
    const Spool spool(directory);
    for (std::size_t index = 0; index < spool.get_batch_count(); ++index) {
        const auto batch = spool.read_batch(index);
        if (!batch) {
            pending.errors.push_back(batch.error());
            continue;
        }
        pending.records.append_range(batch->records);
        if (!batch->complete) {
            pending.errors.push_back(
                std::format("{} is damaged, or from a newer release; {} of its records could be read",
                            spool.get_path(index).string(), batch->records.size()));
        }
    }
    pending.records.append_range(reserve.get_recovered_records());
    return pending;
}

}  // namespace stampede::server
