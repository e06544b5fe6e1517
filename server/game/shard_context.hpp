#pragma once

#include <cstdint>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/game/deadline_clock.hpp"
#include "server/game/shard_messages.hpp"
#include "server/game/shard_metrics.hpp"
#include "server/model/datagram.hpp"

namespace stampede::server {

class Lobby;
struct Member;

/// The state that the lobbies of one shard share.
struct ShardContext {
    struct PacketTarget {
        Lobby* lobby = nullptr;
        Member* member = nullptr;
    };

    MessageQueue<ShardEvent>& events;
    RandomSource random;
    /// The top byte of every ticket, by which the kernel steers a datagram to this shard.
    std::uint8_t shard_index = 0;
    Time update_interval = 33ms;
    bool is_paused = false;
    /// Assigns update slots to lobbies round-robin.
    std::uint64_t opened_lobby_count = 0;
    boost::unordered_flat_map<protocol::TicketId, PacketTarget> targets_by_ticket;
    boost::unordered_flat_map<ConnectionId, PacketTarget> targets_by_connection;
    DeadlineClock deadline_clock;
    std::vector<Datagram> outgoing_datagrams;
    ShardMetrics metrics;

    [[nodiscard]] bool can_start_races() const { return !is_paused && !events.is_full(); }
};

}  // namespace stampede::server
