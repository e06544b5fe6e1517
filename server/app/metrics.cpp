#include "server/app/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace stampede::server {

struct Metrics::Instruments {
    prometheus::Counter& register_counter(const char* name, const char* help) {
        return prometheus::BuildCounter().Name(name).Help(help).Register(registry).Add({});
    }

    prometheus::Gauge& register_gauge(const char* name, const char* help) {
        return prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add({});
    }

    prometheus::Histogram& register_histogram(const char* name, const char* help,
                                              const prometheus::Histogram::BucketBoundaries& bounds) {
        return prometheus::BuildHistogram().Name(name).Help(help).Register(registry).Add({}, bounds);
    }

    prometheus::Registry registry;
    prometheus::Gauge& racers = register_gauge("stampede_racers", "Players who are connected or hold a seat");
    prometheus::Gauge& lobbies = register_gauge("stampede_lobbies", "Open lobbies");
    prometheus::Gauge& store_queue =
        register_gauge("stampede_store_queue", "Records in memory that wait to be stored");
    prometheus::Gauge& spooled =
        register_gauge("stampede_spooled_batches", "Batches of records that wait in the spool");
    prometheus::Family<prometheus::Gauge>& storage_state =
        prometheus::BuildGauge()
            .Name("stampede_storage_state")
            .Help("1 for the storage's present state, and 0 for the others")
            .Register(registry);
    prometheus::Counter& datagrams =
        register_counter("stampede_datagrams_received_total", "Datagrams received");
    prometheus::Counter& dropped = register_counter("stampede_datagrams_dropped_total",
                                                    "Datagrams that were malformed, repeated or forged");
    prometheus::Counter& updates =
        register_counter("stampede_updates_total", "Race updates made for racers and spectators");
    prometheus::Counter& late_inputs =
        register_counter("stampede_late_inputs_total", "Times that a runner was run on without its keys");
    prometheus::Counter& runs = register_counter("stampede_runs_stored_total", "Players' runs stored");
    prometheus::Histogram& lateness =
        register_histogram("stampede_tick_lateness_seconds", "How late a lobby woke for its update",
                           {0.001, 0.002, 0.003, 0.004, 0.005, 0.008, 0.016, 0.033, 0.1, 1});
    prometheus::Histogram& round_trip =
        register_histogram("stampede_round_trip_seconds", "Round trips, as clients report them",
                           {0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.5, 1});
};

Metrics::Metrics() : instruments_(std::make_unique<Instruments>()) {}
Metrics::~Metrics() = default;

void Metrics::add_shard_metrics(const ShardMetrics& shard_metrics) {
    instruments_->datagrams.Increment(static_cast<double>(shard_metrics.received_datagram_count));
    instruments_->dropped.Increment(static_cast<double>(shard_metrics.dropped_datagram_count));
    instruments_->updates.Increment(static_cast<double>(shard_metrics.update_count));
    instruments_->late_inputs.Increment(static_cast<double>(shard_metrics.late_input_count));
    for (const Time lateness : shard_metrics.lateness) instruments_->lateness.Observe(to_seconds(lateness));
    for (const Time round_trip : shard_metrics.round_trips)
        instruments_->round_trip.Observe(to_seconds(round_trip));
}

void Metrics::add_stored_runs(std::size_t runs) {
    instruments_->runs.Increment(static_cast<double>(runs));
}

std::string Metrics::render_text(const Gauges& gauges) {
    instruments_->racers.Set(static_cast<double>(gauges.racers));
    instruments_->lobbies.Set(static_cast<double>(gauges.lobbies));
    instruments_->store_queue.Set(static_cast<double>(gauges.store_queue));
    instruments_->spooled.Set(static_cast<double>(gauges.spooled_batches));
    for (const StorageStateInfo& state : storage_states)
        instruments_->storage_state.Add({{"state", state.name}})
            .Set(&state == &get_state_info(gauges.storage_state) ? 1 : 0);
    return prometheus::TextSerializer().Serialize(instruments_->registry.Collect());
}

}  // namespace stampede::server
