#include "client/core/session/race_link.hpp"

#include <algorithm>
#include <utility>

namespace stampede::client {
namespace {

constexpr std::uint32_t packets_per_round_trip_report = 64;
/// An echo that is this much later than the round trip means that TCP is waiting to retransmit. The slowest
/// update interval is 100 ms.
constexpr Time stall_margin = 250ms;
/// Echoes that arrive through a backup channel hide a continuing stall, so duplication outlasts its
/// detection.
constexpr Time duplication_duration = 3s;

}  // namespace

RaceLink::RaceLink(protocol::TicketId ticket, std::unique_ptr<protocol::DatagramCipher> cipher)
    : ticket_(ticket), cipher_(std::move(cipher)) {}

bool RaceLink::has_send_time(std::uint32_t number) const {
    return number > 0 && number <= last_packet_number_ && last_packet_number_ - number < send_times_.size();
}

bool RaceLink::is_echo_overdue(std::uint32_t echo, Time timeout, Time now) const {
    return echo != last_packet_number_ &&
           (!has_send_time(echo + 1) || now - get_send_time(echo + 1) > timeout);
}

bool RaceLink::is_udp_down(Time now) const {
    return !cipher_ || is_echo_overdue(udp_echo_, protocol::acknowledgement_timeout, now);
}

void RaceLink::detect_tunnel_stall(bool is_tunnelling, Time now) {
    const Time timeout =
        clock_.is_synchronised() ? clock_.get_round_trip() + stall_margin : protocol::acknowledgement_timeout;
    if (!is_tunnelling) {
        tunnel_echo_ = last_packet_number_ + 1;
    } else if (is_echo_overdue(tunnel_echo_, timeout, now)) {
        last_stall_time_ = now;
    }
}

void RaceLink::send_packet(protocol::ClientPacket packet, bool is_tunnel_open, Time now,
                           OutgoingTraffic& outgoing) {
    packet.udp_down = is_udp_down(now);
    detect_tunnel_stall(packet.udp_down, now);
    packet.proof = proof_;
    packet.number = ++last_packet_number_;
    if (packet.number % packets_per_round_trip_report == 0)
        packet.round_trip = std::max(clock_.get_round_trip(), 1000us);
    send_times_.at(packet.number % send_times_.size()) = now;
    has_pending_challenge_ = false;

    const Bytes payload = protocol::encode_packet(packet);
    if (cipher_) {
        Bytes& datagram = outgoing.datagrams.emplace_back();
        append_u32(datagram, ticket_);
        datagram += cipher_->seal_datagram(payload);
    }
    if (!packet.udp_down) return;
    Bytes message = protocol::encode_message(protocol::ClientMessage(protocol::TunnelledPacket{payload}));
    if (last_stall_time_ && now - *last_stall_time_ < duplication_duration)
        outgoing.backup_messages.push_back(message);
    if (is_tunnel_open) outgoing.messages.push_back(std::move(message));
}

std::optional<protocol::ServerPacket> RaceLink::receive_datagram(BytesView datagram, Time now) {
    const auto opened = cipher_->open_datagram(datagram);
    auto packet = opened ? receive_plaintext(opened->payload, now) : std::nullopt;
    if (!packet) return std::nullopt;
    if (packet->challenge != 0) {
        has_pending_challenge_ = has_pending_challenge_ || packet->challenge != proof_;
        proof_ = packet->challenge;
        return std::nullopt;
    }
    if (opened->is_newest) proof_ = 0;
    udp_echo_ = std::clamp(packet->echo, udp_echo_, last_packet_number_);
    return packet;
}

std::optional<protocol::ServerPacket> RaceLink::receive_plaintext(BytesView bytes, Time now) {
    auto packet = protocol::decode_server_packet(bytes);
    if (!packet) return std::nullopt;
    last_receive_time_ = now;
    tunnel_echo_ = std::clamp(packet->echo, tunnel_echo_, last_packet_number_);
    // If the server held the echo for long, clock drift would understate the round trip.
    if (has_send_time(packet->echo) && packet->held < 300ms) {
        clock_.add_sample(packet->time, std::max(now - get_send_time(packet->echo) - packet->held, 0us), now);
    }
    return packet;
}

}  // namespace stampede::client
