#include "server/app/game_host.hpp"

#include <algorithm>
#include <utility>

#include <boost/asio/post.hpp>
#include <spdlog/spdlog.h>

#include "common/crypto/crypto.hpp"
#include "server/transport/io_context_pool.hpp"

namespace stampede::server {

namespace {

RecordWriter::Config make_writer_config(const Options& options, const StartupResources& resources) {
    RecordWriter::Config config{options.get_storage_location(),
                                resources.identity.secret,
                                {to_hex(generate_random_bytes(8)),
                                 resources.endpoints.get_fleet_address(options).format_authority()}};
    if (!options.database.empty() && !options.inherits_password())
        config.password_verifier = compute_password_verifier(config.secret, options.password);
    return config;
}

}  // namespace

GameHost::GameHost(const Options& options, StartupResources& resources, Dependencies dependencies)
    : dependencies_(std::move(dependencies)),
      leaderboard_(make_writer_config(options, resources), std::bind_front(&GameHost::post_to_control, this),
                   {.on_stored = std::bind_front(&GameHost::handle_receipts, this),
                    .on_state_change = [this](StorageState) { apply_storage_state(); }}),
      channels_(resources.sockets.udp.size()),
      control_({options.max_players, options.max_lobbies, options.standing_lobbies,
                resources.endpoints.get_fleet_address(options).format_authority(),
                [this] {
                    if (publish_limit_.try_acquire(get_steady_time())) publish_lobbies();
                },
                [](const PlayerKey& key) {
                    spdlog::info("key:{} was kicked from a lobby", format_key_prefix(key));
                }},
               channels_, dependencies_.authenticator, leaderboard_, generate_random_u64),
      cup_schedules_(options.cup_schedules),
      pending_record_sizes_(channels_.size()) {
    for (std::size_t index = 0; index < channels_.size(); ++index) {
        const auto on_events = [this] {
            post_to_control([this] { control_.process_events(get_steady_time()); });
        };
        const auto on_metrics = [this, index](ShardMetrics metrics) {
            post_to_control(
                [this, index, metrics = std::move(metrics)] { handle_shard_metrics(index, metrics); });
        };
        shards_.emplace_back(
            ShardThread::Config{static_cast<std::uint8_t>(index), options.update_rate, on_events, on_metrics},
            dependencies_.contexts.get_shard_context(index), channels_[index],
            std::move(resources.sockets.udp[index]));
    }
    logged_bans_ = resources.identity.access.banned_keys;
    control_.handle_fleet_update({.access = resources.identity.access});
    apply_storage_state();
}

GameHost::~GameHost() {
    // A running thread may index `shards_`.
    for (ShardThread& shard : shards_) shard.join();
}

void GameHost::post_to_control(std::move_only_function<void()> task) const {
    boost::asio::post(dependencies_.contexts.get_control_context(), std::move(task));
}

void GameHost::handle_receipts(const std::vector<Receipt>& receipts) {
    dependencies_.on_stored();
    dependencies_.metrics.add_stored_runs(
        static_cast<std::size_t>(std::ranges::count(receipts, false, &Receipt::is_rating_update)));
    for (const Receipt& receipt : receipts) control_.handle_receipt(receipt);
    control_.refresh_cup_tables();
}

void GameHost::handle_shard_metrics(std::size_t shard_index, const ShardMetrics& metrics) {
    dependencies_.metrics.add_shard_metrics(metrics);
    pending_record_sizes_[shard_index] = metrics.pending_record_size;
    leaderboard_.get_writer().set_reserve_size(
        std::ranges::fold_left(pending_record_sizes_, 0UZ, std::plus()));
}

void GameHost::apply_storage_state() {
    const StorageStateInfo& state = get_state_info(get_storage_state());
    if (std::exchange(logged_state_, &state) != &state && state.needs_operator)
        spdlog::error("{}", state.message);
    control_.set_status_notice(state.message);
    const bool is_overloaded = leaderboard_.get_writer().get_backlog_size() > RecordWriter::max_backlog_size;
    for (ShardThread& shard : shards_) shard.set_paused(is_draining_ || is_overloaded || state.blocks_races);
}

void GameHost::publish_lobbies() {
    leaderboard_.get_writer().publish_lobbies(is_draining_ ? std::vector<FleetLobby>()
                                                           : control_.get_directory().list_fleet_lobbies());
}

void GameHost::log_ban_changes(const std::set<PlayerKey>& banned_keys) {
    if (banned_keys == logged_bans_) return;
    for (const PlayerKey& key : banned_keys) {
        if (logged_bans_.erase(key) == 0) spdlog::info("key:{} was banned", format_key_prefix(key));
    }
    for (const PlayerKey& key : std::exchange(logged_bans_, banned_keys))
        spdlog::info("key:{} was unbanned", format_key_prefix(key));
}

void GameHost::open_due_cups() {
    const Timestamp now = get_current_timestamp();
    for (const CupSchedule& schedule : cup_schedules_) {
        if (schedule.find_next_start(cups_opened_until_) <= now)
            control_.open_scheduled_cup(schedule.code, schedule.settings);
    }
    // A clock that is set back opens no cup twice.
    cups_opened_until_ = std::max(cups_opened_until_, now);
}

void GameHost::run_periodic_tasks() {
    open_due_cups();
    control_.advance_to(get_steady_time());
    apply_storage_state();
    publish_lobbies();
    if (std::exchange(is_fleet_read_pending_, true)) return;
    leaderboard_.read_fleet_update([this](Result<FleetUpdate> update) {
        is_fleet_read_pending_ = false;
        if (!update) return;
        log_ban_changes(update->access.banned_keys);
        dependencies_.on_access_rules(update->access);
        control_.handle_fleet_update(std::move(*update));
    });
}

void GameHost::start_draining() {
    is_draining_ = true;
    control_.start_draining();
    for (ShardThread& shard : shards_) shard.set_paused(true);
}

bool GameHost::is_drained() const {
    return std::ranges::all_of(shards_, &ShardThread::is_drained);
}

void GameHost::stop(std::function<void(std::size_t)> on_stopped) {
    start_draining();
    for (ShardThread& shard : shards_) shard.stop_races();
    control_.process_events(get_steady_time());
    const std::size_t lost_count = leaderboard_.get_writer().flush_and_stop();
    // Posted, so that it runs after the receipts that the writer has posted.
    post_to_control([this, on_stopped = std::move(on_stopped), lost_count] {
        control_.close_all_connections();
        on_stopped(lost_count);
    });
}

Metrics::Gauges GameHost::get_gauges() {
    return {control_.get_player_count(), control_.get_directory().size(),
            leaderboard_.get_writer().get_backlog_size(), leaderboard_.get_writer().get_spooled_batch_count(),
            get_storage_state()};
}

}  // namespace stampede::server
