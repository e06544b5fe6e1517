// A batch of records in the format of proto/spool.proto.
#pragma once

#include <span>
#include <vector>

#include "server/model/records.hpp"

namespace stampede::server {

struct DecodedBatch {
    /// The records that could be read, in order.
    std::vector<DatedRecord> records;
    /// False if the batch is damaged or from a newer release, so that records are missing.
    bool complete = false;
};

Bytes encode_batch(std::span<const DatedRecord> records);
DecodedBatch decode_batch(BytesView bytes);

}  // namespace stampede::server
