#include "server/control/lobby_router.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "common/util/assert.hpp"

namespace stampede::server {

LobbyId LobbyRouter::open_lobby(LobbyConfig config) {
    const LobbyId id = directory_.add_lobby(config);
    send_command({id, std::move(config)});
    return id;
}

void LobbyRouter::enter_lobby(Player& player, LobbyId lobby, bool spectate) {
    STAMPEDE_ASSERT(player.connection && player.membership.lobby == 0);
    const LobbyDirectory::Entry& entry = directory_.at(lobby);
    if (entry.kicked_keys.contains(player.identity.key))
        return player.refuse_lobby("The host has put you out of that lobby.");
    if (entry.member_count >= LobbyDirectory::max_members)
        return player.refuse_lobby(std::format("That lobby is full, with {} people.", entry.member_count));
    player.membership.lobby = lobby;
    player.membership.is_spectating = spectate;
    directory_.adjust_member_counts(lobby, 1, 1);
    send_enter(player, {.request_id = std::exchange(player.lobby_request_id, 0),
                        .spectate = spectate,
                        .countdown_deadline = player.is_matchmade ? player.countdown_deadline : never});
}

void LobbyRouter::leave_lobby(Player& player) {
    for (const auto& backup : player.membership.backups) {
        backup->set_route({});
        backup->close();
    }
    const LobbyId lobby = std::exchange(player.membership, {}).lobby;
    if (lobby == 0) return;
    if (player.connection) player.connection->set_route({});
    send_command({lobby, command::Request{player.identity.key, protocol::Leave{}}});
    directory_.adjust_member_counts(lobby, -1, player.connection ? -1 : 0);
    close_if_unused(lobby);
}

void LobbyRouter::close_if_unused(LobbyId lobby) {
    const LobbyDirectory::Entry& entry = directory_.at(lobby);
    if (entry.member_count > 0 || entry.viewer_count > 0 || entry.has_unsaved_cup ||
        entry.listing.kind == protocol::LobbyKind::standing)
        return;
    send_command({lobby, command::Close{}});
    directory_.remove_lobby(lobby);
}

void LobbyRouter::report_reconnect(Player& player, protocol::TicketId held_ticket) {
    if (player.membership.lobby == 0) return;
    directory_.adjust_member_counts(player.membership.lobby, 0, 1);
    if (player.membership.last_saved_run) player.send_message(*player.membership.last_saved_run);
    send_enter(player, {.held_ticket = held_ticket, .spectate = player.membership.is_spectating});
}

void LobbyRouter::report_disconnect(const Player& player) {
    if (player.membership.lobby == 0) return;
    directory_.adjust_member_counts(player.membership.lobby, 0, -1);
    send_command({player.membership.lobby, command::Disconnect{player.identity.key}});
}

void LobbyRouter::forward_request(Player& player, protocol::ClientMessage message,
                                  protocol::RequestId request_id) {
    if (player.membership.lobby == 0) return;
    if (is_overloaded()) return player.send_message(protocol::Refusal{.text = overload_message}, request_id);
    if (const auto* intent = std::get_if<protocol::Intent>(&message))
        player.membership.is_spectating = *intent == protocol::Intent::spectate;
    send_command(
        {player.membership.lobby, command::Request{player.identity.key, std::move(message), request_id}});
}

void LobbyRouter::attach_backup(Player& player, std::shared_ptr<Connection> connection,
                                protocol::TicketId ticket) {
    const LobbyId lobby = player.membership.lobby;
    connection->set_route({lobby, directory_.at(lobby).shard_index});
    player.membership.backups.push_back(connection);
    send_command({lobby, command::AttachBackup{player.identity.key, std::move(connection), ticket}});
}

void LobbyRouter::detach_backup(Player& player, ConnectionId id) {
    if (std::erase_if(player.membership.backups,
                      [id](const auto& backup) { return backup->get_id() == id; }) > 0)
        send_command({player.membership.lobby, command::DetachBackup{id}});
}

void LobbyRouter::handle_ejection(const event::MemberEjected& ejection) {
    // Also if the player has left meanwhile.
    if (ejection.kicked && directory_.contains(ejection.lobby))
        directory_.at(ejection.lobby).kicked_keys.insert(ejection.key);
    Player* player = players_.find_player(ejection.key);
    if (player == nullptr || player->membership.lobby != ejection.lobby) return;
    // A player who reconnected just as the seat expired has an `Enter` in flight.
    if (!ejection.kicked && player->connection) return;
    leave_lobby(*player);
    // After the route is cleared, so that no message from the lobby follows it.
    if (ejection.kicked) player->refuse_lobby("The host has put you out of the lobby.");
    players_.remove_if_inactive(*player);
}

bool LobbyRouter::is_overloaded() const {
    return std::ranges::any_of(shards_, [](const ShardChannel& shard) { return shard.commands.is_full(); });
}

void LobbyRouter::send_command(ShardCommand command) {
    shards_[directory_.at(command.lobby).shard_index].commands.push(std::move(command));
}

void LobbyRouter::send_enter(const Player& player, command::Enter command) {
    const LobbyId lobby = player.membership.lobby;
    // The route precedes the command, or the connection would drop the lobby's `Joined`.
    player.connection->set_route({lobby, directory_.at(lobby).shard_index});
    command.player = player.identity;
    command.connection = player.connection;
    if (player.is_browser && directory_.at(lobby).listing.kind == protocol::LobbyKind::custom)
        command.seat_timeout = protocol::browser_seat_timeout;
    send_command({lobby, std::move(command)});
}

}  // namespace stampede::server
