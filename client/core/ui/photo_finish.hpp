#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "client/core/ui/view.hpp"
#include "common/protocol/messages.hpp"

namespace stampede::client {

/// The largest difference between two finishing times that makes a photo finish.
inline constexpr int max_photo_finish_gap_ms = 100;

/// Compares `entrants[seat]` with the rival whose time is closest. Returns nullopt unless both have finished,
/// within `max_photo_finish_gap_ms` of each other.
std::optional<PhotoFinish> find_photo_finish(const std::vector<protocol::Entrant>& entrants, std::size_t seat,
                                             const sim::Course& course);

}  // namespace stampede::client
