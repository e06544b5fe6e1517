#include <algorithm>

#include <race.pb.h>

#include "common/protocol/packets.hpp"
#include "common/protocol/proto_conversion.hpp"
#include "common/sim/random.hpp"

namespace stampede::protocol {
namespace {

constexpr std::uint32_t ended_code = 4;
constexpr std::uint32_t entry_code_count = 5;
constexpr sim::Tick max_entry_age = 2 * sim::max_run_ticks;

}  // namespace

std::uint32_t count_members(std::span<const Entrant> entrants) {
    return static_cast<std::uint32_t>(
        std::ranges::count_if(entrants, [](const Entrant& entrant) { return entrant.member != 0; }));
}

std::uint32_t compute_race_checksum(std::span<const Entrant> entrants) {
    std::uint64_t hash = 0;
    for (const Entrant& entrant : entrants) hash = sim::mix_hash(hash, sim::compute_checksum(entrant.runner));
    return static_cast<std::uint32_t>(hash);
}

Bytes encode_packet(const ClientPacket& packet) {
    pb::ClientPacket out;
    out.set_number(packet.number);
    out.set_proof(packet.proof);
    out.set_udp_down(packet.udp_down);
    out.set_race(packet.race);
    out.set_log_position(packet.log_position);
    out.set_members(packet.members);
    out.set_wants_state(packet.requests_state);
    out.set_after_tick(packet.after_tick);
    fill_proto(*out.mutable_keys(), packet.keys);
    out.set_round_trip_ms(static_cast<std::uint32_t>(to_milliseconds(packet.round_trip)));
    return out.SerializeAsString();
}

std::optional<ClientPacket> decode_client_packet(BytesView bytes) {
    thread_local pb::ClientPacket in;
    ProtoReader reader;
    if (!parse_proto(in, bytes)) return std::nullopt;
    return reader.finish_reading(ClientPacket{
        in.number(), in.proof(), in.udp_down(), in.race(), in.log_position(), in.wants_state(),
        reader.read_number(in.after_tick(), 0, sim::max_run_ticks),
        reader.read_keys(in.keys(), max_input_ticks), reader.read_time(in.round_trip_ms()), in.members()});
}

Bytes encode_packet(const ServerPacket& packet) {
    // This runs for every racer at every update; reusing the message saves its allocations.
    thread_local pb::ServerPacket out;
    out.Clear();
    out.set_challenge(packet.challenge);
    out.set_time_ms(static_cast<std::uint64_t>(to_milliseconds(packet.time)));
    out.set_echo(packet.echo);
    out.set_held_ms(static_cast<std::uint32_t>(to_milliseconds(packet.held)));
    out.set_race(packet.race);
    out.set_log_position(packet.log_position);
    const auto seat_count = static_cast<std::uint32_t>(packet.lags.size());
    for (const LogEntry& entry : packet.log) {
        const std::uint32_t code = entry.ended ? ended_code : entry.keys.to_bits();
        out.add_log((static_cast<std::uint32_t>(entry.age) * seat_count + entry.seat) * entry_code_count +
                    code);
    }
    for (const auto& lag : packet.lags) out.add_lags(lag ? static_cast<std::uint32_t>(*lag) + 1 : 0);
    if (!packet.state.empty()) out.set_state(packet.state);
    if (packet.checksum) out.set_checksum(*packet.checksum);
    return out.SerializeAsString();
}

std::optional<ServerPacket> decode_server_packet(BytesView bytes) {
    thread_local pb::ServerPacket in;
    ProtoReader reader;
    if (!parse_proto(in, bytes)) return std::nullopt;
    const auto seat_count =
        static_cast<std::uint32_t>(reader.read_number(in.lags_size(), in.log().empty() ? 0 : 1, max_seats));

    ServerPacket packet{.challenge = in.challenge(),
                        .time = reader.read_time(in.time_ms()),
                        .echo = in.echo(),
                        .held = reader.read_time(in.held_ms()),
                        .race = in.race(),
                        .log_position = in.log_position(),
                        .state = in.state()};
    packet.log.reserve(static_cast<std::size_t>(in.log_size()));
    for (const std::uint32_t entry : in.log()) {
        const std::uint32_t code = entry % entry_code_count;
        packet.log.push_back(
            {.seat = static_cast<std::uint8_t>(entry / entry_code_count % seat_count),
             .ended = code == ended_code,
             .keys = sim::Keys::from_bits(code),
             .age = reader.read_number(entry / entry_code_count / seat_count, 0, max_entry_age)});
    }
    packet.lags.reserve(seat_count);
    for (const std::uint32_t lag : in.lags()) {
        packet.lags.push_back(lag == 0 ? std::nullopt
                                       : std::optional(reader.read_number(lag - 1, 0, max_entry_age)));
    }
    if (in.has_checksum()) packet.checksum = in.checksum();
    return reader.finish_reading(std::move(packet));
}

}  // namespace stampede::protocol
