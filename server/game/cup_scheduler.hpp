#pragma once

#include <optional>

#include "server/game/cup.hpp"

namespace stampede::server {

/// Decides when the next countdown of a cup begins.
class CupScheduler {
public:
    /// The least time for which the results of a race are shown.
    static constexpr Time intermission = 6s;
    /// The least time between a scheduled cup's opening and its first race, and after its last.
    static constexpr Time scheduled_margin = 30s;
    /// The ready timer after a resumption, when every racer has to reconnect.
    static constexpr Time resume_timeout = 60s;

    CupScheduler() = default;
    CupScheduler(const Cup& cup, Time now);

    /// Returns the start time, or `never`. Call it between races, after any change to `cup` or `roster`.
    [[nodiscard]] Time compute_start_time(const Cup& cup, const Roster& roster, Time now);
    /// Starts the next race as soon as it can, whoever is ready, and also during a pause.
    void request_start() { is_start_requested_ = true; }
    /// Begins the wait after a race, or after one was voided.
    void begin_intermission(const Cup& cup, Time now);
    [[nodiscard]] Time get_earliest_start() const { return earliest_start_; }

private:
    Time earliest_start_{};
    std::optional<Time> ready_deadline_;
    bool is_resuming_ = false;
    bool is_start_requested_ = false;
};

}  // namespace stampede::server
