#include "server/game/cup_scheduler.hpp"

#include <algorithm>

#include "server/game/start_scheduler.hpp"

namespace stampede::server {
namespace {

/// Whether the first race may start without the organiser's command.
bool is_entry_complete(const Cup& cup, const Roster& roster) {
    if (const std::optional<int> racer_count = cup.get_settings().racers)
        return std::ranges::count_if(roster, &Member::is_present_racer) >= *racer_count;
    return cup.is_scheduled() || std::ranges::any_of(roster, [&cup](const Member& member) {
               return member.player.key == cup.get_record().organiser && member.can_start();
           });
}

}  // namespace

CupScheduler::CupScheduler(const Cup& cup, Time now)
    : earliest_start_(cup.is_scheduled() && !cup.has_begun() ? now + scheduled_margin : now),
      is_resuming_(cup.has_begun()) {}

void CupScheduler::begin_intermission(const Cup& cup, Time now) {
    *this = {};
    earliest_start_ = now + (cup.is_scheduled() && cup.is_over() ? scheduled_margin : intermission);
}

Time CupScheduler::compute_start_time(const Cup& cup, const Roster& roster, Time now) {
    const CupRecord& record = cup.get_record();
    const bool is_possible = record.status == CupStatus::open && cup.check_racer_count();
    is_start_requested_ = is_start_requested_ && is_possible;
    const bool is_automatic = !record.is_paused && (cup.has_begun() || is_entry_complete(cup, roster));
    const bool is_anyone_awaited =
        cup.has_absent_racer() || std::ranges::any_of(roster, [](const Member& member) {
            return member.intent != protocol::Intent::spectate && !member.can_start();
        });
    const bool is_held = record.settings.hold && !record.settings.listed;
    const bool has_timer = !is_held && (cup.is_scheduled() || !cup.has_begun() ||
                                        std::ranges::any_of(roster, &Member::can_start));

    Time start_time = never;
    if (is_possible && is_automatic && is_anyone_awaited && has_timer) {
        const Time timeout = is_resuming_ ? resume_timeout : StartScheduler::ready_timeout;
        ready_deadline_ = ready_deadline_.value_or(now + timeout);
        start_time = *ready_deadline_;
    } else {
        ready_deadline_.reset();
        if (is_possible && is_automatic && !is_anyone_awaited) start_time = now;
    }
    // Only the stored results say who is in the next round.
    if (cup.get_settings().is_knockout() && cup.has_begun() && !cup.is_table_current()) return never;
    return is_start_requested_ ? now : std::max({start_time, earliest_start_, now});
}

}  // namespace stampede::server
