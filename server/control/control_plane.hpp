#pragma once

#include <memory>
#include <set>
#include <span>
#include <string_view>

#include "server/control/connection_manager.hpp"
#include "server/control/cup_coordinator.hpp"
#include "server/control/matchmaker.hpp"
#include "server/control/run_tracker.hpp"
#include "server/control/viewer_registry.hpp"

namespace stampede::server {

/// The entry point of the control channel's logic: it passes each input to the component that handles it.
/// It has no socket, clock or thread, and everything is called on the control thread.
class ControlPlane {
public:
    ControlPlane(ControlConfig config, std::span<ShardChannel> shards, Authenticator& authenticator,
                 PlayerStore& store, RandomSource random);

    void handle_connect(std::shared_ptr<Connection> connection, ClientAddress origin, Time now) {
        connections_.handle_connect(std::move(connection), std::move(origin), now);
    }
    void handle_message(ConnectionId id, BytesView bytes, Time now);
    void handle_disconnect(ConnectionId id) { connections_.handle_disconnect(id); }
    /// Handles every event in the shards' channels.
    void process_events(Time now);
    void handle_receipt(Receipt receipt) { runs_.handle_receipt(std::move(receipt)); }
    /// Call it after each commit of records.
    void refresh_cup_tables() { cups_.refresh_changed_tables(); }
    /// Opens a cup in the standing lobby `code`, unless one is under way there.
    void open_scheduled_cup(const std::string& code, const protocol::CupSettings& settings);
    void handle_fleet_update(FleetUpdate update);
    void set_status_notice(std::string_view text) { connections_.set_status_notice(text); }
    /// Enforces the login and matchmaking deadlines. Call it once a second.
    void advance_to(Time now);

    /// Admits no new players, and opens no more lobbies.
    void start_draining();
    /// Tells every client that the server has stopped, and closes its connection.
    void close_all_connections();

    [[nodiscard]] Matchmaker& get_matchmaker() { return matchmaker_; }
    [[nodiscard]] const LobbyDirectory& get_directory() const { return directory_; }
    [[nodiscard]] std::size_t get_player_count() const { return players_.size(); }
    [[nodiscard]] std::size_t get_connection_count() const { return connections_.size(); }

private:
    void dispatch_visitor_request(const ClientRequest& request, Time now);
    void dispatch_player_request(Player& player, const ClientRequest& request, Time now);
    /// Removes the registered players who are banned. `AdmissionPolicy` refuses their later logins.
    void enforce_bans(std::set<PlayerKey> banned_keys);

    ControlConfig config_;
    std::span<ShardChannel> shards_;
    PlayerStore& store_;
    PlayerRegistry players_;
    LobbyDirectory directory_{shards_.size()};
    LobbyRouter router_{shards_, directory_, players_};
    AdmissionPolicy admission_{players_, config_.max_players};
    RunTracker runs_{players_, store_};
    CupCoordinator cups_{directory_, router_, store_};
    ViewerRegistry viewers_{directory_, router_};
    ConnectionManager connections_;
    Matchmaker matchmaker_;
};

}  // namespace stampede::server
