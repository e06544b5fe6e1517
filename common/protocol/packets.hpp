// The packets of proto/race.proto, which documents each field, as validated C++ types.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/protocol/messages.hpp"

namespace stampede::protocol {

struct ClientPacket {
    std::uint32_t number = 0;
    std::uint32_t proof = 0;
    bool udp_down = false;
    RaceNumber race = 0;
    std::uint32_t log_position = 0;
    bool requests_state = false;
    sim::Tick after_tick = 0;
    /// Its tick 1 is the race's tick `after_tick + 1`.
    sim::KeyLog keys;
    Time round_trip{};
    std::uint32_t members = 0;
};

/// A confirmed event of one runner.
struct LogEntry {
    std::uint8_t seat = 0;
    /// If true, the run ended at this tick; otherwise its keys changed to `keys`.
    bool ended = false;
    sim::Keys keys;
    /// The horizon minus the event's tick.
    sim::Tick age = 0;

    bool operator==(const LogEntry&) const = default;
};

struct ServerPacket {
    std::uint32_t challenge = 0;
    /// In whole milliseconds.
    Time time{};
    std::uint32_t echo = 0;
    Time held{};
    RaceNumber race = 0;
    std::uint32_t log_position = 0;
    std::vector<LogEntry> log;
    /// For each seat, the horizon minus its confirmed tick; nullopt once its run has ended.
    std::vector<std::optional<sim::Tick>> lags;
    std::optional<std::uint32_t> checksum;
    Bytes state;
};

/// The highest tick that can be confirmed at server time `now`. Ages and lags are relative to it.
constexpr sim::Tick compute_horizon(Time now, Time race_start) {
    return to_ticks(std::chrono::floor<std::chrono::milliseconds>(now) - race_start) + max_lead_ticks;
}

/// The value of `ClientPacket::members`.
std::uint32_t count_members(std::span<const Entrant> entrants);

/// The value of `ServerPacket::checksum`.
std::uint32_t compute_race_checksum(std::span<const Entrant> entrants);

Bytes encode_packet(const ClientPacket& packet);
Bytes encode_packet(const ServerPacket& packet);
std::optional<ClientPacket> decode_client_packet(BytesView bytes);
std::optional<ServerPacket> decode_server_packet(BytesView bytes);

}  // namespace stampede::protocol
