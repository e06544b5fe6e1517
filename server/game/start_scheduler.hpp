#pragma once

#include <algorithm>
#include <optional>

#include "server/game/roster.hpp"

namespace stampede::server {

/// Decides when a lobby's next countdown begins.
class StartScheduler {
public:
    /// How long a quick lobby with free seats waits for more players.
    static constexpr Time matchmaking_delay = 600ms;
    /// How long the ready members wait for the rest. With the countdown, no wait exceeds 20 s.
    static constexpr Time ready_timeout = 17s;

    /// Recomputes the start time. Call it between races, after any change to `roster` or `config`.
    void schedule_start(const Roster& roster, const LobbyConfig& config, Time now);
    /// Stops waiting for undecided members at `deadline` at the latest, until the next start.
    void limit_wait(Time deadline) { countdown_deadline_ = std::min(countdown_deadline_, deadline); }
    void start_ready_timer(Time now) { ready_deadline_ = now + ready_timeout; }
    void set_start_time(Time start_time) { start_time_ = start_time; }
    void reset() { *this = {}; }

    /// `never` while no start is scheduled.
    [[nodiscard]] Time get_start_time() const { return start_time_; }

private:
    /// Unset until a member is ready.
    std::optional<Time> matchmaking_deadline_;
    std::optional<Time> ready_deadline_;
    Time countdown_deadline_ = never;
    Time start_time_ = never;
};

}  // namespace stampede::server
