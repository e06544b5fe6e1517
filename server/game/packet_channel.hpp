#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "common/crypto/aes_gcm_cipher.hpp"
#include "common/protocol/packets.hpp"
#include "common/util/rate_limit.hpp"
#include "server/game/shard_context.hpp"

namespace stampede::server {

/// The server's end of one member's race traffic, on both transports.
class PacketChannel {
public:
    /// A connection besides the control channel. It gets packets only for as long as it sends some.
    struct Backup {
        std::shared_ptr<Connection> connection;
        Time active_until{};
    };

    /// Generates keys, and writes them and `ticket` into `joined`.
    PacketChannel(protocol::TicketId ticket, protocol::Joined& joined, Time now);

    /// Returns the packet in `sealed` if it is authentic, not a replay and within the rate limit. A datagram
    /// from an unvalidated `path` is answered with a challenge that is no larger.
    std::optional<protocol::ClientPacket> receive_datagram(BytesView sealed, const DatagramPath& path,
                                                           Time now, ShardContext& context);
    /// The same for a packet from the WebSocket `source`, which is the control channel or a backup.
    std::optional<protocol::ClientPacket> receive_unsealed(BytesView bytes, ConnectionId source, Time now);

    void add_backup(std::shared_ptr<Connection> connection) { backups_.push_back({std::move(connection)}); }
    void remove_backup(ConnectionId id);
    [[nodiscard]] std::span<const Backup> get_backups() const { return backups_; }

    /// Sends by UDP once a path is validated, and while the client reports UDP as down, also on
    /// `connection`, which may be null, and on the active backups.
    void send_packet(protocol::ServerPacket& packet, LobbyId lobby, Connection* connection,
                     ShardContext& context);

    [[nodiscard]] protocol::TicketId get_ticket() const { return ticket_; }
    [[nodiscard]] Time get_last_received_at() const { return last_packet_.received_at; }
    [[nodiscard]] bool is_latest(const protocol::ClientPacket& packet) const {
        return packet.number == last_packet_.number;
    }

private:
    struct LastPacket {
        std::uint32_t number = 0;
        Time received_at{};

        void record_packet(const protocol::ClientPacket& packet, Time now);
        void write_echo(protocol::ServerPacket& packet) const;
    };

    struct AddressChallenge {
        DatagramPath path;
        std::uint32_t challenge = 0;
    };

    [[nodiscard]] std::optional<protocol::ClientPacket> decode_packet(BytesView bytes, Time now);
    /// Tunnelled packets are not sealed, so those that were in flight when the matchmaker moved the player
    /// arrive here with the previous lobby's numbers. An authoritative `packet` supersedes a higher number.
    void record_packet(const protocol::ClientPacket& packet, bool is_authoritative, Time now);

    protocol::TicketId ticket_;
    AesGcmCipher cipher_;
    /// A client sends about 30 packets a second at most, up to four times over while UDP is down; a stalled
    /// WebSocket can deliver several seconds of them at once.
    RateLimit rate_limit_{600, 5ms};
    std::optional<DatagramPath> validated_path_;
    std::optional<AddressChallenge> challenge_;
    std::vector<Backup> backups_;
    LastPacket last_datagram_;
    LastPacket last_packet_;
    std::uint32_t last_tunnelled_number_ = 0;
    bool is_udp_down_ = false;
};

}  // namespace stampede::server
