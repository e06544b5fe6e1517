#include "server/game/start_scheduler.hpp"

namespace stampede::server {

void StartScheduler::schedule_start(const Roster& roster, const LobbyConfig& config, Time now) {
    start_time_ = never;
    const bool is_quick = config.kind == protocol::LobbyKind::quick;
    const auto ready_count = std::ranges::count_if(roster, &Member::can_start);
    if (ready_count == 0) {
        // A quick lobby's ready timer runs from the end of a race; any other's from the first ready member.
        if (!is_quick) ready_deadline_.reset();
        matchmaking_deadline_.reset();
        return;
    }
    matchmaking_deadline_ = matchmaking_deadline_.value_or(now + matchmaking_delay);
    const bool awaits_players = is_quick && ready_count < config.settings.seats;
    const Time earliest_start = awaits_players ? std::max(now, *matchmaking_deadline_) : now;
    if (std::ranges::none_of(roster, &Member::is_awaited)) {
        start_time_ = earliest_start;
    } else if (config.settings.hold && !config.settings.listed) {
        ready_deadline_.reset();
    } else {
        ready_deadline_ = ready_deadline_.value_or(now + ready_timeout);
        start_time_ = std::max(earliest_start, std::min(*ready_deadline_, countdown_deadline_));
    }
}

}  // namespace stampede::server
