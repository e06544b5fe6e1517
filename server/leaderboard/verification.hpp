#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "server/model/records.hpp"
#include "server/storage/sql.hpp"

namespace stampede::server {

struct VerificationReport {
    std::int64_t run_count = 0;
    /// One message for each run whose replay does not reproduce its stored result.
    std::vector<std::string> failures;
};

/// Re-simulates every run in `database` and in `pending`.
VerificationReport verify_runs(sql::Database& database, std::span<const DatedRecord> pending = {});

}  // namespace stampede::server
