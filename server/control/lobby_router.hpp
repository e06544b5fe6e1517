#pragma once

#include <span>

#include "server/control/lobby_directory.hpp"
#include "server/control/player_registry.hpp"

namespace stampede::server {

/// Moves players into and out of lobbies. It is the only sender of shard commands, and keeps the directory
/// and the connections' routes consistent with them.
class LobbyRouter {
public:
    static constexpr const char* overload_message = "The server is overloaded. Try again soon.";

    LobbyRouter(std::span<ShardChannel> shards, LobbyDirectory& directory, PlayerRegistry& players)
        : shards_(shards), directory_(directory), players_(players) {}

    LobbyId open_lobby(LobbyConfig config);
    /// `player` must be connected and in no lobby. Refuses a full lobby, or one that has kicked them.
    void enter_lobby(Player& player, LobbyId lobby, bool spectate);
    /// Calls `close_if_unused` for the player's lobby.
    void leave_lobby(Player& player);
    /// Closes `lobby` unless it has members, viewers or an unsaved cup, or is a standing one.
    void close_if_unused(LobbyId lobby);
    void send_command(ShardCommand command);

    /// These do nothing for a player who is in no lobby.
    void report_reconnect(Player& player, protocol::TicketId held_ticket);
    void report_disconnect(const Player& player);
    void forward_request(Player& player, protocol::ClientMessage message, protocol::RequestId request_id);

    /// `player` must be in a lobby. The lobby ignores `connection` unless `ticket` is the seat's.
    void attach_backup(Player& player, std::shared_ptr<Connection> connection, protocol::TicketId ticket);
    void detach_backup(Player& player, ConnectionId id);

    void handle_ejection(const event::MemberEjected& ejection);
    /// Whether any shard's command queue is full.
    [[nodiscard]] bool is_overloaded() const;

private:
    void send_enter(const Player& player, command::Enter command);

    std::span<ShardChannel> shards_;
    LobbyDirectory& directory_;
    PlayerRegistry& players_;
};

}  // namespace stampede::server
