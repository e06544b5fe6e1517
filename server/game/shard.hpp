#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>

#include "server/game/lobby.hpp"

namespace stampede::server {

/// The lobbies of one thread. It takes the time as an argument, and has no socket.
class Shard {
public:
    /// Without `updates_per_second`, the rate falls from 30 to 10 as the shard fills.
    Shard(std::uint8_t index, ShardChannel& channel, RandomSource random,
          std::optional<int> updates_per_second);

    /// Applies every command in the channel.
    void process_commands(Time now);
    /// A datagram is a ticket of 4 bytes and a sealed packet. An invalid one is counted, and gets no reply.
    void handle_datagrams(std::span<const ReceivedDatagram> datagrams, Time now);
    /// Handles an unsealed `packet` from a WebSocket; ignores it if no member has `connection`.
    void handle_tunnelled_packet(ConnectionId connection, BytesView packet, Time now);
    /// Advances the lobby with the earliest deadline, which must be at or before `now`.
    void advance_next_lobby(Time now);
    [[nodiscard]] Time get_next_deadline() const {
        return deadlines_.empty() ? never : deadlines_.begin()->first.first;
    }

    /// While paused, no race starts.
    void set_paused(bool is_paused) { context_.is_paused = is_paused; }
    /// Pauses the shard, and ends every race at its current tick.
    void stop_races(Time now);
    /// Whether the shard is paused and has no race.
    [[nodiscard]] bool is_drained() const;

    [[nodiscard]] ShardMetrics take_metrics();
    /// The caller sends these, and clears the vector.
    [[nodiscard]] std::vector<Datagram>& get_outgoing_datagrams() { return context_.outgoing_datagrams; }

private:
    struct ScheduledLobby {
        std::unique_ptr<Lobby> lobby;
        Time deadline = never;
    };

    void apply_command(ShardCommand command, Time now);
    /// Null if `datagram` has no valid ticket.
    [[nodiscard]] const ShardContext::PacketTarget* find_target(BytesView datagram) const;
    void prefetch_senders(std::span<const ReceivedDatagram> datagrams);
    void dispatch_packet(ShardContext::PacketTarget target, const protocol::ClientPacket& packet, Time now);
    void schedule_lobby(LobbyId id, ScheduledLobby& scheduled, Time deadline);

    MessageQueue<ShardCommand>& commands_;
    std::optional<int> updates_per_second_;
    ShardContext context_;
    std::unordered_map<LobbyId, ScheduledLobby> lobbies_;
    std::map<std::pair<Time, LobbyId>, ScheduledLobby*> deadlines_;
    /// Only for `prefetch_senders`, which would otherwise allocate.
    std::vector<const Member*> senders_;
};

}  // namespace stampede::server
