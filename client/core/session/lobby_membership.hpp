#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "client/core/session/race_link.hpp"
#include "client/core/session/race_replica.hpp"
#include "common/protocol/datagram_cipher.hpp"
#include "common/protocol/messages.hpp"
#include "common/util/time.hpp"

namespace stampede::client {

/// Returns the keys for the next tick of `runner`. That tick ends at the local time `tick_end`.
using KeySource =
    std::function<sim::Keys(const sim::Runner& runner, const sim::Course& course, Time tick_end)>;

/// The client's state for one seat in one lobby: the lobby's last snapshot, its races and their packet
/// exchange. It outlives control connections, since a race continues over UDP during a reconnect.
class LobbyMembership {
public:
    /// `joined` must contain datagram keys.
    LobbyMembership(const protocol::Joined& joined, const protocol::DatagramCipherFactory& make_cipher);

    void handle_lobby_state(protocol::LobbyState lobby) { lobby_ = std::move(lobby); }
    void handle_race_state(protocol::RaceState state);
    void handle_run_saved(protocol::RunSaved saved_run) { saved_run_ = std::move(saved_run); }
    void handle_datagram(BytesView datagram, Time now);
    void handle_tunnelled_packet(BytesView packet, Time now);

    /// Predicts the local runner through every tick that has ended by `now`.
    void play_due_ticks(const KeySource& key_source, Time now);
    /// Appends a race packet to `outgoing` if the send interval has elapsed.
    void send_packet_if_due(bool is_tunnel_open, Time now, OutgoingTraffic& outgoing);

    /// Empty until the first LobbyState arrives.
    [[nodiscard]] const std::optional<protocol::LobbyState>& get_lobby() const { return lobby_; }
    /// Null unless the last LobbyState lists the local player.
    [[nodiscard]] const protocol::LobbyState::Member* find_local_member() const;
    /// The current or most recent race; null before the first.
    [[nodiscard]] const std::shared_ptr<RaceReplica>& get_race() const { return race_; }
    [[nodiscard]] const std::optional<protocol::RunSaved>& get_saved_run() const { return saved_run_; }
    [[nodiscard]] const RaceLink& get_link() const { return link_; }
    /// Empty until the clock is synchronised.
    [[nodiscard]] std::optional<Time> get_server_time(Time now) const;

private:
    void apply_packet(const protocol::ServerPacket& packet);
    [[nodiscard]] Time get_send_interval(Time now) const;

    protocol::MemberId member_id_;
    RaceLink link_;
    std::optional<protocol::LobbyState> lobby_;
    std::shared_ptr<RaceReplica> race_;
    /// Retained because its final snapshot travels by TCP, and can arrive after the next race's first.
    std::shared_ptr<RaceReplica> previous_race_;
    std::optional<protocol::RunSaved> saved_run_;
    /// The keys changed, or the run ended, since the last packet.
    bool has_unsent_change_ = false;
};

}  // namespace stampede::client
