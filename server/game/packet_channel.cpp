#include "server/game/packet_channel.hpp"

#include <algorithm>
#include <utility>

#include "common/crypto/crypto.hpp"

namespace stampede::server {
namespace {

/// Longer than the gap between two packets of a client that is in a race.
constexpr Time backup_idle_timeout = 3 * protocol::max_send_interval;

ConnectionId get_backup_id(const PacketChannel::Backup& backup) {
    return backup.connection->get_id();
}

AesGcmCipher create_cipher(protocol::Joined& joined) {
    joined.client_key = generate_random_bytes(AesGcmCipher::key_size);
    joined.server_key = generate_random_bytes(AesGcmCipher::key_size);
    return {joined.server_key, joined.client_key};
}

}  // namespace

void PacketChannel::LastPacket::record_packet(const protocol::ClientPacket& packet, Time now) {
    if (packet.number > number) *this = {packet.number, now};
}

void PacketChannel::LastPacket::write_echo(protocol::ServerPacket& packet) const {
    packet.echo = number;
    packet.held = packet.time - received_at;
}

PacketChannel::PacketChannel(protocol::TicketId ticket, protocol::Joined& joined, Time now)
    : ticket_(ticket),
      cipher_(create_cipher(joined)),
      last_datagram_{.received_at = now},
      last_packet_{.received_at = now} {
    joined.ticket = ticket;
}

std::optional<protocol::ClientPacket> PacketChannel::decode_packet(BytesView bytes, Time now) {
    return rate_limit_.try_acquire(now) ? protocol::decode_client_packet(bytes) : std::nullopt;
}

void PacketChannel::record_packet(const protocol::ClientPacket& packet, bool is_authoritative, Time now) {
    if (is_authoritative && packet.number < last_packet_.number) last_packet_ = {};
    last_packet_.record_packet(packet, now);
    if (is_latest(packet)) is_udp_down_ = packet.udp_down;
}

void PacketChannel::remove_backup(ConnectionId id) {
    std::erase_if(backups_, [id](const Backup& backup) { return get_backup_id(backup) == id; });
}

std::optional<protocol::ClientPacket> PacketChannel::receive_unsealed(BytesView bytes, ConnectionId source,
                                                                      Time now) {
    auto packet = decode_packet(bytes, now);
    if (!packet) return std::nullopt;
    if (const auto backup = std::ranges::find(backups_, source, get_backup_id); backup != backups_.end()) {
        backup->active_until = now + backup_idle_timeout;
        record_packet(*packet, false, now);
    } else {
        // TCP keeps the order, so a lower number means that the client has started a new sequence.
        record_packet(*packet, packet->number < std::exchange(last_tunnelled_number_, packet->number), now);
    }
    return packet;
}

std::optional<protocol::ClientPacket> PacketChannel::receive_datagram(BytesView sealed,
                                                                      const DatagramPath& path, Time now,
                                                                      ShardContext& context) {
    const auto opened = cipher_.open_datagram(sealed);
    auto packet = opened ? decode_packet(opened->payload, now) : std::nullopt;
    if (!packet) return std::nullopt;
    record_packet(*packet, opened->is_newest, now);
    last_datagram_.record_packet(*packet, now);

    if (challenge_ && challenge_->path == path && packet->proof == challenge_->challenge) {
        validated_path_ = path;
        challenge_.reset();
    }
    // A delayed datagram from the old address must not start a migration back to it.
    if (validated_path_ != path && opened->is_newest) {
        if (!challenge_ || challenge_->path != path)
            challenge_ = AddressChallenge{path, static_cast<std::uint32_t>(context.random()) | 1U};
        Bytes challenge = cipher_.seal_datagram(
            protocol::encode_packet(protocol::ServerPacket{.challenge = challenge_->challenge}));
        if (challenge.size() <= sizeof(ticket_) + sealed.size())
            context.outgoing_datagrams.push_back({path, std::move(challenge)});
    }
    return packet;
}

void PacketChannel::send_packet(protocol::ServerPacket& packet, LobbyId lobby, Connection* connection,
                                ShardContext& context) {
    if (validated_path_) {
        last_datagram_.write_echo(packet);
        context.outgoing_datagrams.push_back(
            {*validated_path_, cipher_.seal_datagram(protocol::encode_packet(packet))});
    }
    if (!is_udp_down_) return;
    last_packet_.write_echo(packet);
    const EncodedMessage message = encode_shared(protocol::TunnelledPacket{protocol::encode_packet(packet)});
    if (connection != nullptr) connection->send_encoded(message, lobby);
    for (const Backup& backup : backups_) {
        if (packet.time < backup.active_until) backup.connection->send_encoded(message, lobby);
    }
}

}  // namespace stampede::server
