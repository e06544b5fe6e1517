#pragma once

#include <cstdint>

#include "server/game/roster.hpp"

namespace stampede::server {

/// Keeps the members' replicas of a lobby's races up to date.
class RaceBroadcaster {
public:
    RaceBroadcaster(Roster& roster, ShardContext& context)
        : roster_(roster), context_(context), slot_index_(context.opened_lobby_count++) {}

    /// This lobby's first update slot after `now`.
    [[nodiscard]] Time get_next_slot(Time now) const;
    /// Sends an update to each member of `race`.
    void send_updates(const Race& race, Time now);

    /// These send the full state on the WebSocket.
    void send_state(const Member& member, const Race& race) const;
    void broadcast_state(const Race& race) const;
    /// Sends the full state of the member's race, by UDP if it fits. Rate-limited.
    void send_snapshot(Member& member, Time now);

private:
    [[nodiscard]] protocol::RaceState make_state(const Race& race) const;

    Roster& roster_;
    ShardContext& context_;
    std::uint64_t slot_index_;
    /// The time of the last updates that carried a checksum.
    Time checksum_sent_at_ = Time::min();
};

}  // namespace stampede::server
