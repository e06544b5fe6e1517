#pragma once

#include <memory>
#include <string>

#include "server/game/shard_metrics.hpp"
#include "server/storage/storage_state.hpp"

namespace stampede::server {

/// Totals for Prometheus. None of them names a player, a lobby or an address.
class Metrics {
public:
    struct Gauges {
        std::size_t racers = 0;
        std::size_t lobbies = 0;
        std::size_t store_queue = 0;
        std::size_t spooled_batches = 0;
        StorageState storage_state = StorageState::healthy;
    };

    Metrics();
    ~Metrics();

    void add_shard_metrics(const ShardMetrics& shard_metrics);
    void add_stored_runs(std::size_t runs);
    [[nodiscard]] std::string render_text(const Gauges& gauges);

private:
    struct Instruments;
    std::unique_ptr<Instruments> instruments_;
};

}  // namespace stampede::server
