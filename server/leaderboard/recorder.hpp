#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "server/model/records.hpp"
#include "server/storage/sql.hpp"

namespace stampede::server {

/// Stores `records` in one durable transaction, and returns a receipt for each player's run, and then one for
/// each rating that changed. It is idempotent, so a batch whose commit is in doubt can be retried. `secret`
/// identifies the daily seeds.
std::vector<Receipt> store_records(sql::Database& database, std::span<const DatedRecord> records,
                                   BytesView secret);

}  // namespace stampede::server
