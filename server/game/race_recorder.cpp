#include "server/game/race_recorder.hpp"

#include <utility>

#include "common/util/assert.hpp"
#include "server/game/fillers.hpp"

namespace stampede::server {

void RaceRecorder::record_run(const Race& race, Race::Seat seat) {
    const protocol::Entrant& entrant = race.get_entrants()[seat];
    STAMPEDE_ASSERT(entrant.place > 0);
    // A player who left during the countdown has no run.
    if (entrant.runner.tick == 0) return;
    if (Member* member = roster_.find_by_id(entrant.member); member != nullptr && !race.was_interrupted()) {
        const int level = compute_next_level(member->player.level, entrant, race.get_entrants(),
                                             race.get_setup().course.mode);
        if (std::exchange(member->player.level, level) != level)
            emit_record(race, LevelChange{member->player.key, level}, member->player.is_level_known);
    }
    emit_record(race, race.make_record(seat, generate_id(context_.random)));
}

void RaceRecorder::record_race_end(const Race& race, protocol::LobbyKind kind) {
    STAMPEDE_ASSERT(race.is_over());
    emit_record(race,
                RaceEnd{race.get_setup().id, kind == protocol::LobbyKind::quick && !race.was_interrupted()});
}

void RaceRecorder::emit_record(const Race& race, Record record, bool should_store) {
    context_.events.push(
        event::RecordProduced{lobby_, race.get_setup().number, std::move(record), should_store});
}

}  // namespace stampede::server
