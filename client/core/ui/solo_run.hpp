#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/core/session/keyboard.hpp"
#include "client/core/ui/race_view.hpp"

namespace stampede::client {

/// An offline run, with an optional ghost.
class SoloRun {
public:
    struct Ghost {
        /// From tick 1, on the same course.
        sim::KeyLog keys;
        std::string name;
    };

    /// The run continues from `start`, whose tick ends at time 0 until `resume` is called.
    SoloRun(sim::Course course, const sim::Runner& start, std::optional<Ghost> ghost = std::nullopt);

    /// Plays the next tick if the run is not over and that tick has ended by `now`. Returns whether it did.
    bool step_if_due(Time now, Keyboard& keyboard);
    /// Shifts the start time so that the last simulated tick ends at `now`.
    void resume(Time now) { start_ = now - to_duration(runner_.tick); }

    [[nodiscard]] const sim::Runner& get_runner() const { return runner_; }
    [[nodiscard]] const sim::Course& get_course() const { return course_; }
    /// From 0 to 1, for a course with a finish line.
    [[nodiscard]] double get_completed_fraction() const;
    /// For a run from tick 0 on the course `spec`. A run that is not over is recorded as stopped.
    [[nodiscard]] replay::Replay make_replay(const sim::CourseSpec& spec) const;
    /// The player at index 0, and then the ghost.
    [[nodiscard]] std::vector<DisplayedRunner> make_contestants(Time now, const Keyboard& keyboard) const;

private:
    void advance_ghost();

    sim::Course course_;
    Time start_{};
    sim::KeyLog keys_;
    sim::Runner runner_;
    std::optional<Ghost> ghost_;
    sim::Runner ghost_runner_;
};

}  // namespace stampede::client
