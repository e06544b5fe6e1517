#include "server/storage/record_backlog.hpp"

#include <algorithm>
#include <ranges>

#include "common/util/assert.hpp"

namespace stampede::server {
namespace {

/// Small enough that a nearly full reserve still takes some of the records.
constexpr std::size_t max_records_per_frame = 4'000;

}  // namespace

RecordBacklog::RecordBacklog(const std::filesystem::path& directory)
    : reserve_(directory), records_(reserve_.get_recovered_records()), mirrored_count_(records_.size()) {}

void RecordBacklog::append_records(std::vector<DatedRecord> records) {
    records_.append_range(records | std::views::as_rvalue);
}

void RecordBacklog::remove_oldest(std::size_t record_count) {
    STAMPEDE_ASSERT(record_count <= records_.size());
    records_.erase(records_.begin(), records_.begin() + static_cast<std::ptrdiff_t>(record_count));
    mirrored_count_ -= std::min(mirrored_count_, record_count);
}

void RecordBacklog::sync_reserve(std::size_t spare_byte_count) {
    reserve_error_ = mirrored_count_ == 0 ? reserve_.clear() : std::error_code();
    while (!reserve_error_ && get_unmirrored_count() > 0) {
        const std::size_t record_count = std::min(get_unmirrored_count(), max_records_per_frame);
        reserve_error_ = reserve_.append_records(get_records().subspan(mirrored_count_, record_count));
        if (!reserve_error_) mirrored_count_ += record_count;
    }
    if (!reserve_error_) reserve_error_ = reserve_.reserve_space(spare_byte_count);
}

}  // namespace stampede::server
