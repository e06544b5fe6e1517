#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "client/core/ui/view.hpp"
#include "common/util/time.hpp"

namespace stampede::client {

/// Adds to each View what depends on the previous ones: effects, callouts, the landing squash and
/// transitions. It finds events by comparing consecutive views, so it serves every screen that shows a
/// runner.
class Animator {
public:
    /// `screen_count` is the size of the screen stack. Appends the cue of a change of place to `cues`.
    void animate_view(View& view, std::size_t screen_count, Time now, std::vector<SoundCue>& cues);

private:
    template <typename Value>
    struct Timed {
        Value value;
        Time start{};
    };

    /// What is displayed about one uninterrupted stretch of one runner's run.
    struct RunState {
        std::vector<Timed<Effect>> effects;
        std::optional<Timed<Callout>> run_callout;
        std::optional<Timed<Callout>> place_callout;
        Time landing_time = -1h;
        /// The place of the last callout, or 0 before the first is possible.
        int announced_place = 0;
        /// The last time at which the place equalled `announced_place`.
        Time announced_place_time{};
    };

    void update_transitions(View& view, std::size_t screen_count, Time now);
    void detect_runner_events(const Scene& scene, Time now);
    void detect_place_change(const View& view, Time now, std::vector<SoundCue>& cues);
    void fill_view(View& view, Time now);

    RunState run_;
    /// Empty before the first view.
    std::optional<RunnerView> previous_runner_;
    sim::Tick previous_tick_ = 0;
    std::size_t previous_screen_count_ = 0;
    bool was_idle_ = true;
    bool had_menu_ = false;
    Time scene_change_time_ = -1h;
    Time menu_change_time_ = -1h;
};

}  // namespace stampede::client
