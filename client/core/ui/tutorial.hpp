#pragma once

#include <cstdint>
#include <optional>

#include "common/sim/runner.hpp"

namespace stampede::client {

/// The practice course of a new player, and the judging of its lessons. Each lesson is one obstacle, and the
/// course takes 20 s if no lesson is repeated.
class Tutorial {
public:
    enum class Lesson : std::uint8_t { hop, duck, fast_fall, boost };
    static constexpr int lesson_count = 4;
    /// After this many failures the tutorial continues with the next lesson.
    static constexpr int max_attempts = 3;

    enum class Verdict : std::uint8_t {
        /// The runner has not yet tried the obstacle.
        pending,
        passed,
        crashed,
        /// The runner cleared the obstacle in another way than the lesson's.
        missed,
    };

    static sim::Course make_course();

    /// Call it after each tick. If the lesson must be repeated, returns the state from which to do so.
    std::optional<sim::Runner> judge_tick(const sim::Runner& runner, const sim::Course& course);

    [[nodiscard]] Lesson get_lesson() const { return static_cast<Lesson>(lesson_index_); }
    /// The verdict on the latest attempt at the current lesson.
    [[nodiscard]] Verdict get_verdict() const { return verdict_; }
    [[nodiscard]] int get_passed_count() const { return passed_count_; }

private:
    /// What the runner has done since it was last on the ground before the lesson's obstacle.
    struct Attempt {
        sim::Pixels peak_height = 0;
        bool has_fast_fallen = false;
        /// The runner's counts when the attempt began.
        int crashes = 0;
        int close_landings = 0;
    };

    [[nodiscard]] Verdict judge_attempt(const sim::Runner& runner) const;

    int lesson_index_ = 0;
    int attempt_count_ = 0;
    int passed_count_ = 0;
    Verdict verdict_ = Verdict::pending;
    Attempt attempt_;
};

}  // namespace stampede::client
