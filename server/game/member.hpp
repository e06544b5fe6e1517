#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "server/game/packet_channel.hpp"
#include "server/game/race.hpp"

namespace stampede::server {

/// A player or a viewer in a lobby.
struct Member {
    LobbyId lobby = 0;
    protocol::MemberId id = 0;
    PlayerIdentity player;
    /// Null while the player is disconnected.
    std::shared_ptr<Connection> connection;
    Time disconnected_at{};
    Time seat_timeout = protocol::seat_timeout;
    std::optional<PacketChannel> packet_channel;
    /// On either transport.
    bool has_sent_packet = false;
    protocol::Intent intent = protocol::Intent::undecided;
    /// The lobby's cup has made the member a spectator, and seats them again if its rules allow.
    bool is_barred_from_cup = false;

    /// The race that the member runs in or spectates.
    std::shared_ptr<Race> race;
    std::optional<Race::Seat> seat;
    /// A packet from the member has acknowledged `race` and all its entrants.
    bool has_acknowledged_race = false;
    std::uint32_t log_position = 0;
    RateLimit snapshot_limit{1, 200ms};

    [[nodiscard]] bool is_connected() const { return connection != nullptr; }
    /// A viewer has no name, only ever spectates, and is not listed.
    [[nodiscard]] bool is_viewer() const { return player.name.empty(); }
    /// Whether the member has a seat and a working link, ready or not.
    [[nodiscard]] bool is_present_racer() const {
        return intent != protocol::Intent::spectate && is_connected() && has_sent_packet;
    }
    [[nodiscard]] bool is_running() const { return seat && race->get_entrants()[*seat].place == 0; }
    /// Only a client whose packets arrive is entered in a race.
    [[nodiscard]] bool can_start() const {
        return intent == protocol::Intent::ready && is_connected() && has_sent_packet && !is_running();
    }
    /// Whether the ready members wait for this one.
    [[nodiscard]] bool is_awaited() const {
        return intent == protocol::Intent::undecided && is_connected() && !is_running();
    }

    void attach_to_race(std::shared_ptr<Race> new_race, std::optional<Race::Seat> new_seat) {
        race = std::move(new_race);
        seat = new_seat;
        has_acknowledged_race = false;
        log_position = 0;
    }

    void send_encoded(EncodedMessage message) const {
        if (connection) connection->send_encoded(std::move(message), lobby);
    }
    void send_message(const protocol::ServerMessage& message, protocol::RequestId request_id = 0) const {
        send_encoded(encode_shared(message, request_id));
    }
    void send_packet(protocol::ServerPacket& packet, ShardContext& context) {
        packet_channel->send_packet(packet, lobby, connection.get(), context);
    }
};

}  // namespace stampede::server
