// Converts the messages of proto/cup.proto.
#include "common/protocol/proto_conversion.hpp"

namespace stampede::protocol {

std::optional<CupSettings> ProtoReader::read_cup_settings(const pb::LobbySettings& from) {
    if (!from.has_cup())
        return from.series() > 1 ? std::optional(CupSettings{.races = from.series()}) : std::nullopt;
    const pb::CupSettings& cup = from.cup();
    // The numbers are checked by `validate_cup_settings`, whose error the sender can read.
    return CupSettings{.format = read_enum(cup.format(), CupFormat::knockout),
                       .races = cup.has_races() ? std::optional(cup.races()) : std::nullopt,
                       .racers = cup.has_racers() ? std::optional(cup.racers()) : std::nullopt,
                       .seeds = {cup.seeds().begin(), cup.seeds().end()}};
}

void fill_proto(pb::CupSettings& to, const CupSettings& from) {
    to.set_format(convert_enum<pb::CupSettings::Format>(from.format));
    if (from.races) to.set_races(*from.races);
    if (from.racers) to.set_racers(*from.racers);
    for (const std::uint64_t seed : from.seeds) to.add_seeds(seed);
}

CupCommand ProtoReader::read_cup_command(const pb::CupCommand& from) {
    return {read_enum(from.action(), CupCommand::Action::restart), from.name(), from.race()};
}

void fill_proto(pb::CupCommand& to, const CupCommand& from) {
    to.set_action(convert_enum<pb::CupCommand::Action>(from.action));
    to.set_name(from.name);
    to.set_race(from.race);
}

CupState ProtoReader::read_cup_state(const pb::CupState& from) {
    // Above any real rank or total, and low enough that sums and differences cannot overflow.
    constexpr int max_value = 1'000'000;
    CupState cup{.id = sanitise_field(from.id()),
                 .phase = read_enum(from.phase(), CupState::Phase::unfinished),
                 .completed_races = read_number(from.completed_races(), 0, max_cup_races),
                 .total_races = read_number(from.total_races(), 0, max_cup_races),
                 .advance_count = read_number(from.advance_count(), 0, max_seats),
                 .locked = from.locked(),
                 .paused = from.paused(),
                 .saving = from.saving()};
    for (const auto& standing : from.standings()) {
        cup.standings.push_back({read_number(standing.rank(), 1, max_value), sanitise_field(standing.name()),
                                 standing.player_id(), read_number(standing.points(), 0, max_value),
                                 read_number(standing.previous_rank(), 0, max_value),
                                 read_number(standing.last_place(), 0, max_value),
                                 read_number(standing.last_points(), 0, max_value), standing.eliminated()});
    }
    return cup;
}

void fill_proto(pb::CupState& to, const CupState& from) {
    to.set_id(from.id);
    to.set_phase(convert_enum<pb::CupState::Phase>(from.phase));
    to.set_completed_races(from.completed_races);
    to.set_total_races(from.total_races);
    to.set_advance_count(from.advance_count);
    to.set_locked(from.locked);
    to.set_paused(from.paused);
    to.set_saving(from.saving);
    for (const CupStanding& standing : from.standings) {
        auto& added = *to.add_standings();
        added.set_rank(standing.rank);
        added.set_name(standing.name);
        added.set_player_id(standing.player_id);
        added.set_points(standing.points);
        added.set_previous_rank(standing.previous_rank);
        added.set_last_place(standing.last_place);
        added.set_last_points(standing.last_points);
        added.set_eliminated(standing.eliminated);
    }
}

}  // namespace stampede::protocol
