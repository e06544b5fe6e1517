#include "client/core/ui/tutorial.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace stampede::client {
namespace {

constexpr sim::Progress progress_per_second = sim::ticks_per_second * sim::ground_stride;
constexpr sim::Progress lesson_length = 5 * progress_per_second;
/// Relative to the start of a lesson.
constexpr sim::Progress lesson_obstacle_offset = 7 * progress_per_second / 2;
constexpr sim::Progress lesson_retry_offset = 3 * progress_per_second / 2;
/// Between a terminal's hop, 71, and a full jump, 126.
constexpr sim::Pixels max_hop_height = 105;

}  // namespace

sim::Course Tutorial::make_course() {
    const sim::DifficultyParameters& parameters =
        sim::get_current_rule_set(sim::Mode::sprint).get_parameters(sim::Difficulty::standard);
    // Indexed by `Lesson`.
    std::vector<sim::Obstacle> obstacles{{.kind = sim::ObstacleKind::cactus_small},
                                         {.kind = sim::ObstacleKind::bird, .height = sim::middle_bird_height},
                                         {.kind = sim::ObstacleKind::cactus_large},
                                         {.kind = sim::ObstacleKind::cactus_small}};
    for (int index = 0; sim::Obstacle& obstacle : obstacles)
        obstacle.x = sim::SpeedCurve(parameters).get_x(index++ * lesson_length + lesson_obstacle_offset);
    return {sim::Mode::sprint, parameters, std::move(obstacles), lesson_count * lesson_length};
}

Tutorial::Verdict Tutorial::judge_attempt(const sim::Runner& runner) const {
    if (runner.crashes > attempt_.crashes) return Verdict::crashed;
    bool has_passed = false;
    switch (get_lesson()) {
        case Lesson::hop: has_passed = attempt_.peak_height <= max_hop_height; break;
        case Lesson::duck: has_passed = attempt_.peak_height == 0; break;
        case Lesson::fast_fall: has_passed = attempt_.has_fast_fallen; break;
        case Lesson::boost: has_passed = runner.close_landings > attempt_.close_landings; break;
    }
    return has_passed ? Verdict::passed : Verdict::missed;
}

std::optional<sim::Runner> Tutorial::judge_tick(const sim::Runner& runner, const sim::Course& course) {
    if (verdict_ == Verdict::passed || attempt_count_ == max_attempts) {
        if (lesson_index_ + 1 < lesson_count && runner.progress >= (lesson_index_ + 1) * lesson_length) {
            ++lesson_index_;
            attempt_count_ = 0;
            verdict_ = Verdict::pending;
        }
        return std::nullopt;
    }
    if (runner.body.is_airborne() || runner.stun_ticks_left > 0) {
        attempt_.peak_height = std::max(attempt_.peak_height, runner.body.height);
        attempt_.has_fast_fallen = attempt_.has_fast_fallen || runner.body.fast_falling;
        return std::nullopt;
    }
    const auto index = static_cast<std::uint32_t>(lesson_index_);
    if (runner.next_obstacle <= index) {
        if (course.get_speed_curve().get_x(runner.progress) < course.get_obstacles()[index].x)
            attempt_ = {.crashes = runner.crashes, .close_landings = runner.close_landings};
        return std::nullopt;
    }

    verdict_ = judge_attempt(runner);
    ++attempt_count_;
    if (verdict_ == Verdict::passed) ++passed_count_;
    if (verdict_ == Verdict::passed || attempt_count_ == max_attempts) return std::nullopt;
    attempt_ = {};
    return sim::Runner{.tick = runner.tick,
                       .progress = lesson_index_ * lesson_length + lesson_retry_offset,
                       .next_obstacle = index};
}

}  // namespace stampede::client
