#include "client/core/session/lobby_membership.hpp"

#include <algorithm>
#include <cstdint>
#include <variant>

namespace stampede::client {
namespace {

/// The first packets are sent at a higher rate, so that the clock is synchronised before the countdown ends.
constexpr std::uint32_t clock_sync_packet_count = 12;
constexpr Time clock_sync_interval = 100ms;
constexpr Time keepalive_interval = 1s;

}  // namespace

LobbyMembership::LobbyMembership(const protocol::Joined& joined,
                                 const protocol::DatagramCipherFactory& make_cipher)
    : member_id_(joined.member), link_(joined.ticket, make_cipher(joined.client_key, joined.server_key)) {}

void LobbyMembership::handle_race_state(protocol::RaceState state) {
    if (!race_ || state.race > race_->get_state().race) {
        previous_race_ = std::exchange(race_, std::make_shared<RaceReplica>(std::move(state), member_id_));
    } else if (state.race == race_->get_state().race) {
        race_->merge_snapshot(std::move(state));
    } else if (previous_race_ && state.race == previous_race_->get_state().race) {
        previous_race_->merge_snapshot(std::move(state));
    }
}

void LobbyMembership::handle_datagram(BytesView datagram, Time now) {
    if (const auto packet = link_.receive_datagram(datagram, now)) apply_packet(*packet);
}

void LobbyMembership::handle_tunnelled_packet(BytesView packet, Time now) {
    if (const auto decoded = link_.receive_plaintext(packet, now)) apply_packet(*decoded);
}

void LobbyMembership::apply_packet(const protocol::ServerPacket& packet) {
    if (race_) race_->apply_update(packet);
    auto envelope = packet.state.empty() ? std::nullopt : protocol::decode_server_message(packet.state);
    if (auto* state = envelope ? std::get_if<protocol::RaceState>(&envelope->message) : nullptr)
        handle_race_state(std::move(*state));
}

void LobbyMembership::play_due_ticks(const KeySource& key_source, Time now) {
    const auto server_time = get_server_time(now);
    if (!race_ || !server_time) return;
    const Time race_time = *server_time - race_->get_state().start;
    const bool was_running = race_->get_local_runner().is_running();
    const bool keys_changed = race_->play_through(to_ticks(race_time), [&](const sim::Runner& runner) {
        return key_source(runner, race_->get_course(), now - race_time + to_duration(runner.tick + 1));
    });
    if (keys_changed || was_running != race_->get_local_runner().is_running()) has_unsent_change_ = true;
}

Time LobbyMembership::get_send_interval(Time now) const {
    if (link_.has_pending_challenge()) return 0ms;
    if (has_unsent_change_) return to_duration(1) / 2;
    const bool is_syncing =
        link_.get_sent_count() < clock_sync_packet_count || !link_.get_clock().is_synchronised();
    const Time base_interval = is_syncing ? clock_sync_interval : keepalive_interval;
    // The server announces a start by UDP only to a validated address, so validation is retried faster.
    if (!race_ || race_->is_over())
        return link_.is_udp_down(now) ? std::min(base_interval, protocol::max_send_interval) : base_interval;
    if (!race_->is_awaiting_input()) return std::min(base_interval, protocol::max_send_interval);
    const Time confirmed_at = race_->get_state().start + to_duration(race_->get_local_entrant().runner.tick);
    const bool is_overdue =
        get_server_time(now).value_or(confirmed_at) - confirmed_at > protocol::acknowledgement_timeout;
    return std::min(base_interval,
                    is_overdue ? protocol::urgent_send_interval : race_->get_state().send_every);
}

void LobbyMembership::send_packet_if_due(bool is_tunnel_open, Time now, OutgoingTraffic& outgoing) {
    // Without the tolerance of 1/16, a caller with a fixed period would often just miss the interval.
    if (link_.get_sent_count() > 0 && now - link_.get_last_send_time() < get_send_interval(now) * 15 / 16)
        return;
    has_unsent_change_ = false;
    protocol::ClientPacket packet;
    if (race_ && !race_->is_over()) race_->fill_packet(packet);
    link_.send_packet(std::move(packet), is_tunnel_open, now, outgoing);
}

const protocol::LobbyState::Member* LobbyMembership::find_local_member() const {
    if (!lobby_) return nullptr;
    const auto member = std::ranges::find(lobby_->members, member_id_, &protocol::LobbyState::Member::id);
    return member == lobby_->members.end() ? nullptr : &*member;
}

std::optional<Time> LobbyMembership::get_server_time(Time now) const {
    if (!link_.get_clock().is_synchronised()) return std::nullopt;
    return link_.get_clock().to_server_time(now);
}

}  // namespace stampede::client
