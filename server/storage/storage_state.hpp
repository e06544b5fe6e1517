#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace stampede::server {

enum class StorageState : std::uint8_t {
    healthy,
    database_unavailable,
    database_lost,
    disk_full,
    disk_unwritable
};

struct StorageStateInfo {
    /// The metric's label.
    const char* name;
    /// For players and for /healthz, so it names no path.
    std::string_view message;
    /// The operator must intervene, so /healthz fails.
    bool needs_operator = false;
    bool blocks_races = false;
};

/// Indexed by `StorageState`.
inline constexpr auto storage_states = std::to_array<StorageStateInfo>({
    {"healthy", ""},
    {"database_unavailable",
     "The server's database is not answering. Runs are kept, and are ranked when it is back."},
    {"database_lost",
     "The server's database is damaged or was deleted. Runs are kept, and are ranked once the host has restored it.",
     true},
    {"disk_full",
     "The server's disk is full. No race can start, and finished runs wait, until the host frees some space.",
     true, true},
    {"disk_unwritable",
     "The server cannot write to its disk. No race can start, and finished runs wait, until the host fixes that.",
     true, true},
});

constexpr const StorageStateInfo& get_state_info(StorageState state) {
    return storage_states.at(std::to_underlying(state));
}

}  // namespace stampede::server
