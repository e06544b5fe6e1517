#pragma once

#include <deque>
#include <functional>
#include <set>
#include <vector>

#include "server/app/metrics.hpp"
#include "server/app/shard_thread.hpp"
#include "server/app/startup_resources.hpp"
#include "server/control/control_plane.hpp"
#include "server/leaderboard/service.hpp"

namespace stampede::server {

class IoContextPool;

/// Connects the control plane to the shard threads and the leaderboard. Call it on the control thread, except
/// for `handle_tunnelled_packet`.
class GameHost {
public:
    struct Dependencies {
        IoContextPool& contexts;
        Authenticator& authenticator;
        Metrics& metrics;
        /// Called after each commit, before any player is told of it.
        std::function<void()> on_stored;
        /// Called about once a second with the rules in the database.
        std::function<void(const AccessRules&)> on_access_rules;
    };

    /// Takes the UDP sockets from `resources`.
    GameHost(const Options& options, StartupResources& resources, Dependencies dependencies);
    GameHost(const GameHost&) = delete;
    GameHost& operator=(const GameHost&) = delete;
    ~GameHost();

    /// Call it on the thread of shard `shard_index`.
    void handle_tunnelled_packet(std::size_t shard_index, ConnectionId id, BytesView packet) {
        shards_[shard_index].handle_tunnelled_packet(id, packet);
    }
    /// Call it once a second.
    void run_periodic_tasks();

    /// Admits no new players, and starts no more races.
    void start_draining();
    [[nodiscard]] bool is_drained() const;
    /// Stores every run at its current tick, tells the players, and then calls `on_stopped` with the number
    /// of records that could not be written anywhere.
    void stop(std::function<void(std::size_t)> on_stopped);

    [[nodiscard]] ControlPlane& get_control_plane() { return control_; }
    [[nodiscard]] Metrics::Gauges get_gauges();
    [[nodiscard]] StorageState get_storage_state() { return leaderboard_.get_writer().get_state(); }

private:
    void post_to_control(std::move_only_function<void()> task) const;
    void handle_receipts(const std::vector<Receipt>& receipts);
    void handle_shard_metrics(std::size_t shard_index, const ShardMetrics& metrics);
    void publish_lobbies();
    void apply_storage_state();
    void log_ban_changes(const std::set<PlayerKey>& banned_keys);
    void open_due_cups();

    Dependencies dependencies_;
    LeaderboardService leaderboard_;
    std::vector<ShardChannel> channels_;
    ControlPlane control_;
    std::deque<ShardThread> shards_;
    std::vector<CupSchedule> cup_schedules_;
    /// The scheduled cups up to this time have been opened.
    Timestamp cups_opened_until_ = get_current_timestamp();
    /// For each shard.
    std::vector<std::size_t> pending_record_sizes_;
    /// For publishing a new lobby code ahead of `run_periodic_tasks`.
    RateLimit publish_limit_{4, 250ms};
    const StorageStateInfo* logged_state_ = nullptr;
    std::set<PlayerKey> logged_bans_;
    bool is_draining_ = false;
    bool is_fleet_read_pending_ = false;
};

}  // namespace stampede::server
