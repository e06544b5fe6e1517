#include "common/sim/autopilot.hpp"

#include <algorithm>

#include "common/sim/clearance.hpp"

namespace stampede::sim {
namespace {

/// A duck starts this many ticks before the runner reaches the bird.
constexpr Tick duck_lead_ticks = 12;

/// The greatest distance at which a runner can land and still clear `obstacle`.
Micropixels get_landing_limit(const Obstacle& obstacle, const JumpArc& full_arc, Micropixels air_speed) {
    return obstacle.needs_jump() ? compute_clearance(full_arc, obstacle, air_speed).latest
                                 : (obstacle.x - runner_width) * pixel;
}

}  // namespace

PlayStyle PlayStyle::from_skill(int skill) {
    const int skill_deficit = max_skill - std::clamp(skill, 0, max_skill);
    return {.margin_ticks = 1 + skill_deficit / 4,
            .fast_fall_percent = std::clamp(140 - 2 * skill_deficit, 0, 100),
            .fast_fall_delay = skill_deficit / 10,
            .reaction = reaction_ticks + skill_deficit / 16,
            .jitter_tenths = skill_deficit * 6 / 10,
            .lapses_per_thousand = skill_deficit * skill_deficit / 80};
}

PlayStyle PlayStyle::remove_errors() const {
    PlayStyle deterministic = *this;
    deterministic.fast_fall_percent = fast_fall_percent >= 50 ? 100 : 0;
    deterministic.jitter_tenths = 0;
    deterministic.lapses_per_thousand = 0;
    return deterministic;
}

Micropixels Autopilot::draw_timing_error(Random& random, Micropixels speed) const {
    // The sum of three uniform draws from [-s, s] is approximately normal, with standard deviation s.
    int tenths = 0;
    for (int draw = 0; draw < 3; ++draw)
        tenths += random.draw_between(-style_.jitter_tenths, style_.jitter_tenths);
    return speed * tenths / 10;
}

Autopilot::Plan Autopilot::make_plan(std::uint32_t index, int boost, const Course& course) const {
    const Obstacle& obstacle = course.get_obstacles()[index];
    const Micropixels curve_speed =
        course.get_speed_curve().get_speed(course.get_speed_curve().find_progress_at(obstacle.x));
    const Micropixels speed = scale_speed(curve_speed, ground_stride, boost);
    const Micropixels air_speed = scale_speed(curve_speed, course.get_rule_set().air_stride, boost);
    Random random(mix_hash(seed_, index));
    Plan plan{.obstacle = index,
              .boost = boost,
              .press_at = (obstacle.x - runner_width) * pixel - duck_lead_ticks * speed};

    if (obstacle.needs_jump()) {
        const JumpArc full_arc = trace_jump(course.get_parameters(), curve_speed, full_press_ticks);
        const Tick max_press_ticks = full_arc.find_peak_tick();
        Clearance jump;
        do {
            jump = compute_clearance(trace_jump(course.get_parameters(), curve_speed, ++plan.press_ticks),
                                     obstacle, air_speed);
        } while (jump.get_margin() < style_.margin_ticks * speed && plan.press_ticks < max_press_ticks);

        // The press occurs on the first tick past `press_at`, so on average half a tick late.
        plan.press_at = jump.latest - (std::min(jump.get_margin(), style_.margin_ticks * speed) + speed) / 2;
        if (random.draw_chance(style_.fast_fall_percent, 100)) {
            const Micropixels jitter = draw_timing_error(random, speed) / 2;
            plan.fast_fall_at =
                obstacle.get_right_edge() * pixel + (style_.fast_fall_delay - 1) * air_speed + jitter;
        } else if (index + 1 < course.get_obstacles().size()) {
            // Jump earlier if the following obstacle is visible and requires an earlier landing.
            const Obstacle& following = course.get_obstacles()[index + 1];
            if ((following.x - view_distance) * pixel + style_.reaction * speed <= jump.earliest) {
                const Micropixels latest_press =
                    get_landing_limit(following, full_arc, air_speed) - jump.length - 4 * speed;
                plan.press_at = std::max(std::min(plan.press_at, latest_press), jump.earliest);
            }
        }
    }

    plan.press_at += draw_timing_error(random, speed);
    if (random.draw_chance(style_.lapses_per_thousand, 1000))
        plan.press_at += random.draw_between(6, 20) * speed;
    plan.press_at = std::max(plan.press_at, (obstacle.x - view_distance) * pixel + style_.reaction * speed);
    return plan;
}

Keys Autopilot::choose_keys(const Runner& runner, const Course& course) {
    const std::uint32_t index = find_current_obstacle(runner, course);
    if (index >= course.get_obstacles().size() || runner.stun_ticks_left > 0) return {};
    if (!plan_ || plan_->obstacle != index || plan_->boost != runner.boost)
        plan_ = make_plan(index, runner.boost, course);

    const Obstacle& obstacle = course.get_obstacles()[index];
    const Micropixels distance = course.get_speed_curve().get_distance(runner.progress);
    const bool is_press_due = distance >= plan_->press_at;
    if (!obstacle.needs_jump())
        return {.duck = is_press_due && (obstacle.height == middle_bird_height || runner.body.is_airborne())};
    if (!runner.body.is_airborne()) return {.jump = is_press_due};
    return {.jump = !runner.body.released && runner.body.air_ticks < plan_->press_ticks,
            .duck = plan_->fast_fall_at && distance >= *plan_->fast_fall_at};
}

}  // namespace stampede::sim
