#include "server/game/race_broadcaster.hpp"

#include <algorithm>

namespace stampede::server {
namespace {

constexpr Time checksum_interval = 1s;
/// A wake-up costs as much as several datagrams, so lobbies share slots that are at least this far apart.
constexpr Time slot_spacing = 5ms;
/// Leaves space for the packet's header and seal.
constexpr std::size_t max_snapshot_size = protocol::max_datagram_size - 64;

}  // namespace

Time RaceBroadcaster::get_next_slot(Time now) const {
    const Time interval = context_.update_interval;
    const std::int64_t slot_count = std::max<std::int64_t>(interval / slot_spacing, 1);
    const auto slot = static_cast<std::int64_t>(slot_index_ % static_cast<std::uint64_t>(slot_count));
    const Time phase = interval * slot / slot_count;
    return now + interval - (now + interval - phase) % interval;
}

void RaceBroadcaster::send_updates(const Race& race, Time now) {
    if (checksum_sent_at_ + checksum_interval <= now) checksum_sent_at_ = now;
    protocol::ServerPacket update = race.make_update(now, checksum_sent_at_ == now);
    for (Member& member : roster_) {
        if (member.race.get() != &race) continue;
        if (!member.has_acknowledged_race) send_snapshot(member, now);
        race.fill_log(update, member.log_position);
        member.send_packet(update, context_);
        ++context_.metrics.update_count;
    }
}

void RaceBroadcaster::send_state(const Member& member, const Race& race) const {
    member.send_message(make_state(race));
}

void RaceBroadcaster::broadcast_state(const Race& race) const {
    const EncodedMessage encoded = encode_shared(make_state(race));
    for (const Member& member : roster_) {
        if (member.race.get() == &race) member.send_encoded(encoded);
    }
}

void RaceBroadcaster::send_snapshot(Member& member, Time now) {
    if (!member.snapshot_limit.try_acquire(now)) return;
    protocol::RaceState state = make_state(*member.race);
    protocol::ServerPacket packet{.time = now, .state = protocol::encode_message(state)};
    if (packet.state.size() > max_snapshot_size) {
        // Before the acknowledgement, the state is already in flight on the WebSocket.
        if (member.has_acknowledged_race) member.send_message(state);
        for (protocol::Entrant& entrant : state.entrants) {
            entrant.name.clear();
            entrant.appearance.reset();
        }
        packet.state = protocol::encode_message(state);
    }
    if (packet.state.size() <= max_snapshot_size) member.send_packet(packet, context_);
}

protocol::RaceState RaceBroadcaster::make_state(const Race& race) const {
    return race.make_state(std::min(4 * context_.update_interval, protocol::max_send_interval));
}

}  // namespace stampede::server
