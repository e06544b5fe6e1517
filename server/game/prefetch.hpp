#pragma once

#include <cstddef>

namespace stampede::server {

/// Starts fetching an object into the processor's cache. On a full server a racer's state has left it between
/// one packet and the next, and waiting for it one line at a time costs more than the work that is done on
/// it.
template <typename Object>
void prefetch_object(const Object& object) {
    constexpr std::size_t cache_line = 64;
    const auto* const bytes = reinterpret_cast<const char*>(&object);
    for (std::size_t offset = 0; offset < sizeof(object); offset += cache_line)
        __builtin_prefetch(bytes + offset);
    __builtin_prefetch(bytes + sizeof(object) - 1);
}

}  // namespace stampede::server
