#include "server/game/race_manager.hpp"

#include <algorithm>
#include <utility>

#include "common/util/assert.hpp"
#include "server/game/fillers.hpp"
#include "server/game/prefetch.hpp"

namespace stampede::server {
namespace {

Race::Starter make_starter(const Member& member) {
    const auto kind = member.player.bot ? protocol::EntrantKind::bot : protocol::EntrantKind::person;
    return {.entrant = {.name = member.player.name,
                        .kind = kind,
                        .member = member.id,
                        .appearance = member.player.appearance},
            .key = member.player.key};
}

}  // namespace

std::vector<Race::Starter> RaceManager::select_starters() {
    std::vector<Race::Starter> starters;
    int level_sum = 0;
    for (const Member& member : roster_) {
        if (!member.can_start()) continue;
        starters.push_back(make_starter(member));
        level_sum += member.player.level;
    }
    const auto player_count = static_cast<int>(starters.size());
    STAMPEDE_ASSERT(player_count > 0 && player_count <= config_.settings.seats);
    const int filler_count = std::min(config_.settings.bots, config_.settings.seats - player_count);
    starters.append_range(make_fillers(filler_count, level_sum / player_count, context_.random));
    if (config_.ghost) {
        starters.push_back(
            {.entrant = {config_.ghost_name, protocol::EntrantKind::ghost}, .script = *config_.ghost});
    }
    return starters;
}

Race::Setup RaceManager::make_setup(Time now, std::optional<std::uint64_t> seed) {
    const protocol::LobbySettings& settings = config_.settings;
    if (!seed) seed = settings.seed;
    const Seeding fixed_seeding = config_.daily ? Seeding::daily : Seeding::chosen;
    const Time delay = config_.kind == protocol::LobbyKind::solo ? solo_countdown : countdown;
    return {.number = ++last_race_number_,
            .id = generate_id(context_.random),
            .course = {settings.mode, settings.difficulty, seed.value_or(context_.random()),
                       config_.rules_version.value_or(sim::get_current_rule_set(settings.mode).version)},
            .seeding = seed ? fixed_seeding : Seeding::fresh,
            .start = std::chrono::floor<std::chrono::milliseconds>(now + delay),
            .ghost_run_id = config_.ghost_run_id};
}

void RaceManager::start_race(Time now, std::optional<std::uint64_t> seed) {
    STAMPEDE_ASSERT(current_race_ == nullptr);
    std::vector<Race::Starter> starters = select_starters();
    current_race_ =
        std::make_shared<Race>(make_setup(now, seed), std::move(starters), context_.deadline_clock);
    races_.push_back(current_race_);

    Race::Seat next_seat = 0;
    for (Member& member : roster_) {
        if (member.is_running()) continue;
        const bool is_starter = member.can_start();
        member.attach_to_race(current_race_, is_starter ? std::optional(next_seat++) : std::nullopt);
        if (member.is_awaited()) member.intent = protocol::Intent::spectate;
        if (is_starter) member.intent = protocol::Intent::undecided;
    }
    next_update_time_ = std::min(next_update_time_, broadcaster_.get_next_slot(now));
    broadcaster_.broadcast_state(*current_race_);
}

void RaceManager::attach_spectator(Member& member) {
    if (!current_race_ || member.race == current_race_ || member.is_running()) return;
    member.attach_to_race(current_race_, std::nullopt);
    resend_state(member);
}

void RaceManager::resend_state(const Member& member) const {
    if (member.race) broadcaster_.send_state(member, *member.race);
}

Time RaceManager::get_entry_deadline() const {
    return current_race_ ? current_race_->get_setup().start - late_entry_margin : never;
}

void RaceManager::admit_late_entrant(Member& member, Time now) {
    if (!current_race_ || member.seat || !member.can_start() || now > get_entry_deadline()) return;
    // Leaving and rejoining must not give one player two runs in a race.
    for (Race::Seat seat = 0; seat < current_race_->get_entrants().size(); ++seat) {
        if (current_race_->get_player_key(seat) == member.player.key) return;
    }
    STAMPEDE_ASSERT(member.race == current_race_);
    member.seat = current_race_->admit_racer(make_starter(member), config_.settings.seats);
    if (!member.seat) return;
    member.intent = protocol::Intent::undecided;
    for (Member& other : roster_) {
        if (other.race == current_race_) other.has_acknowledged_race = false;
    }
    broadcaster_.broadcast_state(*current_race_);
}

void RaceManager::handle_packet(Member& member, const protocol::ClientPacket& packet, Time now) {
    if (packet.round_trip > 0ms) context_.metrics.round_trips.push_back(packet.round_trip);
    if (!member.race || member.race->is_over()) {
        protocol::ServerPacket reply{.time = now};
        member.send_packet(reply, context_);
        return;
    }
    if (packet.race != member.race->get_setup().number) return;
    member.has_acknowledged_race = member.has_acknowledged_race ||
                                   packet.members == protocol::count_members(member.race->get_entrants());
    if (packet.requests_state) broadcaster_.send_snapshot(member, now);
    if (member.seat) member.race->handle_keys(*member.seat, packet.after_tick, packet.keys, now);
    if (member.packet_channel->is_latest(packet)) member.log_position = packet.log_position;
}

RaceManager::Changes RaceManager::update_races(Time now) {
    context_.metrics.lateness.push_back(now - next_update_time_);
    Changes changes;
    for (const auto& race : races_) {
        race->prefetch_runners();
        for (const Member& member : roster_) prefetch_object(member);
        race->advance_to(now);
        context_.metrics.late_input_count += race->take_late_inputs();
        if (!race->is_over()) broadcaster_.send_updates(*race, now);
        report_places(*race, now, changes);
    }
    std::erase_if(races_, [](const auto& race) { return race->is_over(); });
    // Missed updates are skipped, not sent in a burst.
    next_update_time_ = races_.empty() ? never : broadcaster_.get_next_slot(now);
    return changes;
}

RaceManager::Changes RaceManager::stop_races(Time now) {
    Changes changes;
    for (const auto& race : std::exchange(races_, {})) {
        race->stop_race();
        report_places(*race, now, changes);
    }
    next_update_time_ = never;
    return changes;
}

void RaceManager::report_places(Race& race, Time now, Changes& changes) {
    const std::vector<Race::Seat> placed_seats = race.take_placed_seats();
    if (placed_seats.empty()) return;
    const bool is_current = &race == current_race_.get();
    const bool becomes_decided = is_current && race.is_decided();
    const bool is_broadcast = becomes_decided || race.is_over();
    if (is_broadcast) broadcaster_.broadcast_state(race);

    for (const Race::Seat seat : placed_seats) {
        if (Member* member = roster_.find_by_id(race.get_entrants()[seat].member)) {
            if (!is_broadcast) broadcaster_.send_state(*member, race);
            // A player who ran without a connection gets the full seat timeout to return for the result.
            member->disconnected_at = now;
            changes.has_freed_member |= !is_current;
        }
        recorder_.record_run(race, seat);
    }
    if (race.is_over()) recorder_.record_race_end(race, config_.kind);
    if (becomes_decided) changes.decided_race = std::exchange(current_race_, nullptr);
}

std::size_t RaceManager::estimate_record_size() const {
    std::size_t size = 0;
    for (const auto& race : races_) size += race->estimate_record_size();
    return size;
}

}  // namespace stampede::server
