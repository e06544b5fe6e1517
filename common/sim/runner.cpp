#include "common/sim/runner.hpp"

#include <algorithm>
#include <initializer_list>
#include <tuple>

#include "common/sim/boost.hpp"
#include "common/sim/random.hpp"

namespace stampede::sim {
namespace {

/// A stunned runner ignores `keys` and falls vertically.
void step_stunned(Runner& runner, Keys keys, const Course& course) {
    --runner.stun_ticks_left;
    step_jump(runner.body, {}, course.get_parameters(), 0);
    runner.body.keys = keys;
}

/// The progress that the boost adds in tick `runner.tick`. A fraction of a unit is spread over successive
/// ticks.
Progress get_boost_stride(const Runner& runner) {
    const int hundredths = get_boost_stride_hundredths(runner.boost);
    return runner.tick * hundredths / 100 - (runner.tick - 1) * hundredths / 100;
}

/// The index of the obstacle that was next when `runner` took off, `air_ticks` ago.
std::uint32_t find_jumped_obstacle(const Runner& runner, Tick air_ticks, const Course& course) {
    if (runner.next_obstacle == 0) return 0;
    const Progress jump_length = air_ticks * course.get_rule_set().air_stride +
                                 air_ticks * get_boost_stride_hundredths(runner.boost) / 100;
    const Pixels takeoff_x = course.get_speed_curve().get_x(std::max(runner.progress - jump_length, 0));
    return runner.next_obstacle - (takeoff_x < course.get_obstacles()[runner.next_obstacle - 1].x ? 1 : 0);
}

/// Updates the boost of a runner that has just landed from a jump over obstacle `index`. A jump that passed
/// no obstacle counts as a miss, so that an early landing cannot keep a level.
void apply_landing(Runner& runner, std::uint32_t index, const Course& course) {
    const Pixels x = course.get_speed_curve().get_x(runner.progress);
    const auto obstacles = course.get_obstacles();
    const auto zone = index < obstacles.size() && x > obstacles[index].x
                          ? find_boost_zone(obstacles[index], course)
                          : std::nullopt;
    const bool is_close = zone && x <= zone->right;
    runner.close_landings += is_close ? 1 : 0;
    runner.boost = std::clamp(runner.boost + (is_close ? 1 : -1), 0, course.get_rule_set().max_boost);
}

void step_running(Runner& runner, Keys keys, const Course& course) {
    const JumpState previous_body = runner.body;
    const bool in_air = step_jump(runner.body, keys, course.get_parameters(),
                                  course.get_speed_curve().get_speed(runner.progress));
    const Progress stride =
        (in_air ? course.get_rule_set().air_stride : ground_stride) + get_boost_stride(runner);
    const bool has_landed =
        course.get_rule_set().max_boost > 0 && previous_body.is_airborne() && !runner.body.is_airborne();
    const std::uint32_t jumped_index =
        has_landed ? find_jumped_obstacle(runner, previous_body.air_ticks, course) : 0;
    runner.progress += stride;
    if (has_landed) apply_landing(runner, jumped_index, course);
    if (runner.progress < course.get_finish()) return;

    // Interpolate the crossing time within this tick.
    const std::int64_t subticks =
        std::int64_t{runner.tick} * stride - (runner.progress - course.get_finish());
    const std::int64_t subticks_per_second = std::int64_t{stride} * ticks_per_second;
    runner.time_ms =
        static_cast<std::int32_t>((subticks * 1000 + subticks_per_second / 2) / subticks_per_second);
    runner.status = Status::finished;
}

void apply_crash(Runner& runner, const RuleSet& rule_set) {
    ++runner.crashes;
    runner.boost = 0;
    if (!rule_set.stun_ticks) {
        runner.status = Status::crashed;
        return;
    }
    runner.stun_ticks_left = *rule_set.stun_ticks;
    ++runner.next_obstacle;
    runner.body.velocity = std::min(runner.body.velocity, 0);
    runner.body.buffered_ticks = 0;
}

void run_tick(Runner& runner, Keys keys, const Course& course, bool has_collisions) {
    if (!runner.is_running()) return;
    ++runner.tick;
    if (keys != runner.body.keys) {
        const std::uint64_t change = static_cast<std::uint64_t>(runner.tick) << 2U | keys.to_bits();
        runner.key_digest = static_cast<std::uint32_t>(mix_hash(runner.key_digest, change));
    }

    if (runner.stun_ticks_left > 0) {
        step_stunned(runner, keys, course);
    } else {
        step_running(runner, keys, course);
    }

    if (runner.next_obstacle < course.get_obstacles().size()) {
        const Obstacle& obstacle = course.get_obstacles()[runner.next_obstacle];
        const Pixels x = course.get_speed_curve().get_x(runner.progress);
        if (x + runner_width > obstacle.x) {
            if (x >= obstacle.get_right_edge()) {
                ++runner.next_obstacle;
            } else if (has_collisions &&
                       has_collision(x, runner.body.height, runner.body.is_ducking(), obstacle)) {
                apply_crash(runner, course.get_rule_set());
            }
        }
    }
    if (runner.tick == max_run_ticks && runner.is_running()) runner.status = Status::finished;
}

}  // namespace

void step_runner(Runner& runner, Keys keys, const Course& course) {
    run_tick(runner, keys, course, true);
}

void step_without_collisions(Runner& runner, Keys keys, const Course& course) {
    run_tick(runner, keys, course, false);
}

void replay_keys(Runner& runner, const KeyLog& keys, Tick tick, const Course& course) {
    const auto changes = keys.get_changes();
    auto next_change = std::ranges::upper_bound(changes, runner.tick, {}, &KeyLog::Change::tick);
    Keys held_keys = keys.at(runner.tick);
    while (runner.tick < tick && runner.is_running()) {
        if (next_change != changes.end() && next_change->tick == runner.tick + 1)
            held_keys = (next_change++)->keys;
        step_runner(runner, held_keys, course);
    }
}

std::uint32_t find_current_obstacle(const Runner& runner, const Course& course) {
    return runner.body.is_airborne() ? find_jumped_obstacle(runner, runner.body.air_ticks, course)
                                     : runner.next_obstacle;
}

Micropixels get_runner_speed(const Runner& runner, const Course& course) {
    if (runner.stun_ticks_left > 0) return 0;
    return scale_speed(course.get_speed_curve().get_speed(runner.progress),
                       runner.body.is_airborne() ? course.get_rule_set().air_stride : ground_stride,
                       runner.boost);
}

int compute_score(const Runner& runner, const Course& course) {
    // As in the original game, the tick of a fatal crash adds no score.
    const Progress excluded_progress = runner.status == Status::crashed ? ground_stride : 0;
    return to_score(course.get_speed_curve().get_distance(
        std::clamp(runner.progress - excluded_progress, 0, course.get_finish())));
}

std::uint64_t compute_checksum(const Runner& runner) {
    const JumpState& body = runner.body;
    std::uint64_t hash = 0;
    for (const std::int64_t field : std::initializer_list<std::int64_t>{
             runner.tick, runner.progress, body.height, body.velocity, body.air_ticks, body.buffered_ticks,
             body.keys.to_bits(), body.released ? 1 : 0, body.fast_falling ? 1 : 0, runner.next_obstacle,
             runner.stun_ticks_left, runner.crashes, runner.key_digest, runner.time_ms,
             static_cast<std::int64_t>(runner.status)}) {
        hash = mix_hash(hash, static_cast<std::uint64_t>(field));
    }
    // Both are 0 under a rule set with no boost, whose recorded checksums do not include them.
    if (runner.boost == 0 && runner.close_landings == 0) return hash;
    return mix_hash(mix_hash(hash, static_cast<std::uint64_t>(runner.boost)),
                    static_cast<std::uint64_t>(runner.close_landings));
}

Outcome make_outcome(const Runner& runner, const Course& course) {
    return {runner.status, runner.tick, compute_score(runner, course), runner.time_ms, runner.crashes};
}

bool is_ahead_of(const Runner& a, const Runner& b, Mode mode) {
    const auto get_sort_key = [mode](const Runner& runner) {
        if (mode == Mode::survival) return std::tuple(runner.tick, runner.status == Status::crashed ? 0 : 1);
        return runner.time_ms > 0 ? std::tuple(1, -runner.time_ms) : std::tuple(0, runner.progress);
    };
    return get_sort_key(a) > get_sort_key(b);
}

}  // namespace stampede::sim
