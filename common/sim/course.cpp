#include "common/sim/course.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "common/sim/clearance.hpp"
#include "common/sim/obstacle_generator.hpp"

namespace stampede::sim {
namespace {

constexpr Tick first_obstacle_tick = 181;
/// The original game spawns an obstacle when the previous one leaves the viewport, which bounds the gap.
constexpr Pixels max_gap = 600;
/// The minimum distance from the last obstacle to the finish line, so that runners finish on the ground.
constexpr Progress finish_clearance = 60 * ground_stride;
/// The approximate duration of a fast-fall from the top of an obstacle.
constexpr Tick fast_fall_ticks = 6;

/// Places obstacles by the original game's algorithm, and shifts any unfair one to the right. Fairness is
/// judged for a reference runner at the highest boost, which uses the earliest sufficient action window of
/// each obstacle.
class CourseGenerator {
public:
    struct PlacedObstacle {
        Obstacle obstacle;
        /// The approximate minimum time in the air to clear it.
        Tick air_ticks = 0;
    };

    CourseGenerator(const CourseSpec& spec, const DifficultyParameters& parameters, const RuleSet& rule_set)
        : air_stride_(rule_set.air_stride),
          max_boost_(rule_set.max_boost),
          parameters_(parameters),
          speed_curve_(parameters),
          obstacle_generator_(parameters_, spec.seed) {}

    PlacedObstacle place_next() {
        const auto [generated, gap] = obstacle_generator_.generate_next(
            speed_curve_.get_speed(spawn_progress_), to_score(speed_curve_.get_distance(spawn_progress_)));
        PlacedObstacle placed{generated};
        placed.obstacle.x =
            speed_curve_.get_x(spawn_progress_) + view_distance + get_unit_width(generated.kind);
        make_fair(placed);

        // The gap takes as long at the highest boost as the original's does without boost.
        const auto scaled_gap = static_cast<Pixels>(scale_speed(gap, ground_stride, max_boost_));
        const Pixels next_spawn_x =
            placed.obstacle.get_right_edge() + std::min(scaled_gap + 1, max_gap) - view_distance;
        spawn_progress_ =
            (speed_curve_.find_progress_at(next_spawn_x) + ground_stride - 1) / ground_stride * ground_stride;
        return placed;
    }

private:
    void make_fair(PlacedObstacle& placed) {
        Obstacle& obstacle = placed.obstacle;
        const Micropixels curve_speed = speed_curve_.get_speed(speed_curve_.find_progress_at(obstacle.x));
        const Micropixels speed = scale_speed(curve_speed, ground_stride, max_boost_);
        // One extra tick compensates for the change of speed during a jump.
        const Micropixels action_window = (parameters_.action_window_ticks + 1) * speed;
        if (!obstacle.needs_jump()) {
            shift_obstacle(obstacle, ready_distance_ + action_window - (obstacle.x - runner_width) * pixel);
            ready_distance_ = obstacle.get_right_edge() * pixel;
            return;
        }

        const Micropixels air_speed = scale_speed(curve_speed, air_stride_, max_boost_);
        const JumpArc arc = trace_jump(parameters_, curve_speed, full_press_ticks);
        shift_obstacle(obstacle,
                       ready_distance_ + action_window - compute_clearance(arc, obstacle, air_speed).latest);
        const Clearance jump = compute_clearance(arc, obstacle, air_speed);
        const Micropixels reaction_distance =
            (obstacle.x - view_distance) * pixel + (reaction_ticks + 1) * speed;
        ready_distance_ =
            std::max({ready_distance_, jump.earliest, reaction_distance}) + action_window + jump.length;
        const auto crossing_ticks =
            static_cast<Tick>((obstacle.get_width() + runner_width) * pixel / air_speed);
        placed.air_ticks = jump.climb_ticks + crossing_ticks + fast_fall_ticks;
    }

    static void shift_obstacle(Obstacle& obstacle, Micropixels shortfall) {
        if (shortfall > 0) obstacle.x += static_cast<Pixels>((shortfall + pixel - 1) / pixel);
    }

    Progress air_stride_;
    int max_boost_;
    DifficultyParameters parameters_;
    SpeedCurve speed_curve_;
    ObstacleGenerator obstacle_generator_;
    /// The progress at which the next obstacle becomes visible.
    Progress spawn_progress_ = first_obstacle_tick * ground_stride;
    /// The distance from which the reference runner is on the ground and past the previous obstacle.
    Micropixels ready_distance_ = 0;
};

const RuleSet& require_rule_set(const CourseSpec& spec) {
    const RuleSet* const rule_set = find_rule_set(spec.mode, spec.rules_version);
    // The decoders reject unknown versions. STAMPEDE_ASSERT belongs to a layer above this one.
    if (rule_set == nullptr) std::abort();
    return *rule_set;
}

}  // namespace

Course::Course(Mode mode, const DifficultyParameters& parameters, std::vector<Obstacle> obstacles,
               Progress finish)
    : rule_set_(&get_current_rule_set(mode)),
      parameters_(parameters),
      speed_curve_(parameters),
      obstacles_(std::move(obstacles)),
      finish_(finish) {}

Course::Course(const CourseSpec& spec)
    : rule_set_(&require_rule_set(spec)),
      parameters_(rule_set_->get_parameters(spec.difficulty)),
      speed_curve_(parameters_),
      finish_(endless) {
    CourseGenerator generator(spec, parameters_, *rule_set_);
    if (!rule_set_->par_ticks) {
        const Pixels max_x = speed_curve_.get_x(max_run_ticks * ground_stride) + view_distance;
        for (auto next = generator.place_next(); next.obstacle.x <= max_x; next = generator.place_next()) {
            obstacles_.push_back(next.obstacle);
        }
        return;
    }
    // The finish line moves back by each jump's minimum time cost, so that all seeds have about the same best
    // time.
    finish_ = *rule_set_->par_ticks * ground_stride;
    int boost = 0;
    for (auto next = generator.place_next();
         next.obstacle.get_right_edge() < speed_curve_.get_x(finish_ - finish_clearance);
         next = generator.place_next()) {
        obstacles_.push_back(next.obstacle);
        finish_ -= next.air_ticks * (ground_stride - rule_set_->air_stride);
        if (!next.obstacle.needs_jump() || boost == rule_set_->max_boost) continue;

        // From this landing on, the remaining time is run one boost level faster.
        const Progress landing =
            speed_curve_.find_progress_at(next.obstacle.get_right_edge()) + fast_fall_ticks * ground_stride;
        finish_ = landing + static_cast<Progress>(scale_speed(finish_ - landing, ground_stride, boost + 1) *
                                                  pixel / scale_speed(pixel, ground_stride, boost));
        ++boost;
    }
}

std::span<const Obstacle> Course::find_obstacles_between(Pixels left, Pixels right) const {
    const auto first = std::ranges::upper_bound(obstacles_, left, {}, &Obstacle::get_right_edge);
    return {first, std::ranges::lower_bound(first, obstacles_.end(), right, {}, &Obstacle::x)};
}

}  // namespace stampede::sim
