// The constants that client and server must agree on. docs/protocol.md explains their values.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/util/time.hpp"

namespace stampede::protocol {

/// Incremented only for a change that is incompatible with older peers.
inline constexpr std::uint32_t protocol_version = 1;
inline constexpr const char* websocket_path = "/play";
inline constexpr std::uint16_t announcement_port = 7466;

inline constexpr int max_seats = 64;

/// The input timeout: the server simulates a runner without its keys once they are this many ticks late.
inline constexpr sim::Tick input_window_ticks = 90;
/// The maximum lead of accepted keys over the server's current tick.
inline constexpr sim::Tick max_lead_ticks = 12;
/// The maximum number of ticks of keys in one packet.
inline constexpr sim::Tick max_input_ticks = 240;
/// The maximum number of log entries in one packet.
inline constexpr std::size_t max_log_entries = 300;

/// In a race, a client sends every `max_send_interval` at most, and every `urgent_send_interval` once keys
/// have been unacknowledged for `acknowledgement_timeout`.
inline constexpr Time max_send_interval = 200ms;
inline constexpr Time urgent_send_interval = 33ms;
inline constexpr Time acknowledgement_timeout = 700ms;
/// A member with no connection loses its seat after this long without a packet.
inline constexpr Time seat_timeout = 10s;
/// The same for a browser in a lobby that a player created. A phone suspends the page while its owner sends
/// the link.
inline constexpr Time browser_seat_timeout = 180s;
/// The connections that a player may have besides the control channel, to duplicate race packets on.
inline constexpr std::size_t max_backup_connections = 2;

inline constexpr std::size_t max_datagram_size = 1200;
inline constexpr std::size_t max_client_message_size = 4096;
inline constexpr std::size_t max_server_message_size = 512 * 1024;

static_assert(max_input_ticks > input_window_ticks + max_lead_ticks);
static_assert(acknowledgement_timeout + max_send_interval < to_duration(input_window_ticks));

}  // namespace stampede::protocol
