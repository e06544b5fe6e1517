#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "client/core/session/server_clock.hpp"
#include "common/protocol/datagram_cipher.hpp"
#include "common/protocol/packets.hpp"

namespace stampede::client {

/// The encoded messages and datagrams that a Session has queued.
struct OutgoingTraffic {
    /// ClientMessages, for the control channel.
    std::vector<Bytes> messages;
    std::vector<Bytes> datagrams;
    /// ClientMessages, for each backup channel.
    std::vector<Bytes> backup_messages;
};

/// The client's end of the race packet exchange. It numbers packets, measures round trips from their echoes,
/// and duplicates packets on the control channel while UDP is unacknowledged. While that channel
/// stalls too, it also duplicates them on the backup channels.
class RaceLink {
public:
    /// `cipher` is null on a platform that has no UDP.
    RaceLink(protocol::TicketId ticket, std::unique_ptr<protocol::DatagramCipher> cipher);

    /// `is_tunnel_open` is whether the control channel is logged in.
    void send_packet(protocol::ClientPacket packet, bool is_tunnel_open, Time now, OutgoingTraffic& outgoing);

    /// These return nothing for an invalid or replayed packet, or for an address challenge.
    std::optional<protocol::ServerPacket> receive_datagram(BytesView datagram, Time now);
    std::optional<protocol::ServerPacket> receive_plaintext(BytesView bytes, Time now);

    [[nodiscard]] protocol::TicketId get_ticket() const { return ticket_; }
    [[nodiscard]] const ServerClock& get_clock() const { return clock_; }
    [[nodiscard]] bool is_udp_down(Time now) const;
    /// Whether the control channel has ever stalled while UDP was down.
    [[nodiscard]] bool needs_backup_channels() const { return last_stall_time_.has_value(); }
    /// An address challenge has arrived, and the next packet should be sent immediately.
    [[nodiscard]] bool has_pending_challenge() const { return has_pending_challenge_; }
    [[nodiscard]] std::uint32_t get_sent_count() const { return last_packet_number_; }
    [[nodiscard]] Time get_last_send_time() const { return get_send_time(last_packet_number_); }
    [[nodiscard]] Time get_last_receive_time() const { return last_receive_time_; }

private:
    [[nodiscard]] Time get_send_time(std::uint32_t number) const {
        return send_times_.at(number % send_times_.size());
    }
    [[nodiscard]] bool has_send_time(std::uint32_t number) const;
    /// Whether the packet after `echo` was sent more than `timeout` ago.
    [[nodiscard]] bool is_echo_overdue(std::uint32_t echo, Time timeout, Time now) const;
    void detect_tunnel_stall(bool is_tunnelling, Time now);

    protocol::TicketId ticket_;
    std::unique_ptr<protocol::DatagramCipher> cipher_;
    ServerClock clock_;
    std::uint32_t last_packet_number_ = 0;
    /// A ring indexed by packet number. At 60 packets a second it covers 2 s, longer than any useful echo.
    std::array<Time, 128> send_times_{};
    std::uint32_t udp_echo_ = 0;
    /// The last packet that was echoed on any transport, or that was not tunnelled.
    std::uint32_t tunnel_echo_ = 0;
    std::optional<Time> last_stall_time_;
    std::uint32_t proof_ = 0;
    bool has_pending_challenge_ = false;
    Time last_receive_time_{};
};

}  // namespace stampede::client
