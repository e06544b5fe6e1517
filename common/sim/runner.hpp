// A run is a pure function of a course and the keys of each tick. `step_runner` is that function: the server,
// prediction, rollback, bots, ghosts and replays all call it.
#pragma once

#include <cstdint>

#include "common/sim/course.hpp"
#include "common/sim/jump.hpp"
#include "common/sim/keys.hpp"

namespace stampede::sim {

enum class Status : std::uint8_t {
    running,
    /// Crossed the finish line, or reached `max_run_ticks`.
    finished,
    /// Hit an obstacle under a rule set with no stun.
    crashed,
    /// Ended externally: the player left or the race ended.
    stopped,
};

/// The whole state of a run. Saving it for a rollback is a copy.
struct Runner {
    /// The last simulated tick.
    Tick tick = 0;
    Progress progress = 0;
    JumpState body;
    /// The index of the first obstacle that can still be hit.
    std::uint32_t next_obstacle = 0;
    /// The remaining ticks of the stun after a crash.
    Tick stun_ticks_left = 0;
    std::int32_t crashes = 0;
    /// The boost level, from 0 to `RuleSet::max_boost`. Each level adds `boost_level_percent` to the speed.
    std::int32_t boost = 0;
    /// The landings in a boost zone so far. It also rises at `RuleSet::max_boost`, where `boost` cannot.
    std::int32_t close_landings = 0;
    /// A hash of every key change so far, so that equal states imply equal input.
    std::uint32_t key_digest = 0;
    /// The time at which the finish line was crossed; otherwise 0.
    std::int32_t time_ms = 0;
    Status status = Status::running;

    [[nodiscard]] bool is_running() const { return status == Status::running; }

    bool operator==(const Runner&) const = default;
};

/// Simulates one tick, unless the run has ended. Never allocates.
void step_runner(Runner& runner, Keys keys, const Course& course);

/// Like `step_runner`, but ignores collisions, so that a prediction never displays an unconfirmed crash.
void step_without_collisions(Runner& runner, Keys keys, const Course& course);

/// Steps `runner` with `keys` until it has simulated `tick` or the run ends.
void replay_keys(Runner& runner, const KeyLog& keys, Tick tick, const Course& course);

/// The index of the obstacle that an airborne `runner` took off for; on the ground, `runner.next_obstacle`.
std::uint32_t find_current_obstacle(const Runner& runner, const Course& course);

/// The mean speed at which `runner` advances in its present state; 0 while it is stunned.
Micropixels get_runner_speed(const Runner& runner, const Course& course);

int compute_score(const Runner& runner, const Course& course);

/// A platform-independent hash of every field.
std::uint64_t compute_checksum(const Runner& runner);

/// The summary of a run.
struct Outcome {
    Status status = Status::running;
    Tick ticks = 0;
    int score = 0;
    /// Only for a finished Sprint; otherwise 0.
    int time_ms = 0;
    int crashes = 0;

    bool operator==(const Outcome&) const = default;
};

Outcome make_outcome(const Runner& runner, const Course& course);

/// Whether `a` places before `b`. In Sprint, finishers are ordered by time and the rest by distance; in
/// Survival, by duration. If neither is ahead, they share a place.
bool is_ahead_of(const Runner& a, const Runner& b, Mode mode);

}  // namespace stampede::sim
