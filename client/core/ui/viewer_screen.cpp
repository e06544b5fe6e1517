#include <algorithm>
#include <cmath>
#include <format>

#include "client/core/ui/race_view.hpp"
#include "client/core/ui/replay_rivals.hpp"
#include "client/core/ui/run_trace.hpp"
#include "client/core/ui/screens.hpp"
#include "common/util/format.hpp"

namespace stampede::client {
namespace {

constexpr std::array playback_speeds{0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};
constexpr int normal_speed_index = 3;
constexpr double seek_step_ticks = 5 * sim::ticks_per_second;

class ViewerScreen : public Screen {
public:
    ViewerScreen(ScreenContext& context, replay::Replay run, std::string name,
                 std::vector<NamedReplay> rivals)
        : Screen(context),
          run_(std::move(run)),
          name_(std::move(name)),
          course_(run_.course),
          rivals_(std::move(rivals), course_),
          updated_at_(context.now) {}

    void update() override {
        const Time elapsed =
            std::min<Time>(get_context().now - std::exchange(updated_at_, get_context().now), 250ms);
        if (!is_playing_) return;
        const sim::Runner before = runner_;
        seek_to(position_ + to_seconds(elapsed) * sim::ticks_per_second * get_speed());
        if (speed_index_ <= normal_speed_index)
            append_sound_cues(get_context().cues, before, runner_, course_);
    }

    std::optional<Menu> make_menu() override { return std::nullopt; }

    void fill_view(View& view) override {
        const double fraction = position_ - runner_.tick;
        const InterpolatedPose pose =
            fraction > 0 ? extrapolate_pose(runner_, run_.keys.at(runner_.tick + 1), fraction, course_)
                         : interpolate_pose(runner_, runner_, 0, course_);
        std::vector runners{DisplayedRunner{.pose = pose, .name = name_}};
        runners.front().pose.runner.status =
            fraction > 0 ? pose.runner.status : get_final_status(run_, runner_);
        rivals_.append_runners(runners, position_, position_ >= get_tick_count());
        // A stored run has no appearance, and that of the viewer's profile is random on a run's page.
        if (runners.size() > 1) runners.front().appearance = art::Appearance{};
        fill_race_view(view, runners, 0, course_, get_context().get_settings().reduced_motion);
        view.hud.playback_progress = position_ / std::max(get_tick_count(), 1.0);
        view.hud.crash_marks = crash_marks_;
        view.hud.keys = pose.runner.body.keys;
        view.hud.status = std::format("tick {} of {} · {:g}×{}", runner_.tick, run_.keys.get_length(),
                                      get_speed(), is_playing_ ? "" : " · paused");
        // The standings of a race name the runner already.
        if (runners.size() == 1)
            view.hud.caption =
                std::format("{} · {} · {}", name_, format_game(run_.course.mode, run_.course.difficulty),
                            format_result({run_.course.mode, run_.outcome}));
        view.hint = std::format(
            "{} {} · ←→ seek · ↑↓ speed · {} {} step · {} back", get_context().format_key(Action::confirm),
            is_playing_ ? "pause" : "play", get_context().format_key(Action::step_back),
            get_context().format_key(Action::step_forward), get_context().format_back_key());
        view.is_animating = is_playing_;
    }

    bool handle_action(Action action) override {
        switch (action) {
            case Action::confirm:
            case Action::pause:
                if (position_ >= get_tick_count()) seek_to(0);
                is_playing_ = !is_playing_;
                break;
            case Action::restart: seek_to(0); break;
            case Action::left: seek_to(position_ - seek_step_ticks); break;
            case Action::right: seek_to(position_ + seek_step_ticks); break;
            case Action::up:
                speed_index_ = std::min(speed_index_ + 1, static_cast<int>(playback_speeds.size()) - 1);
                break;
            case Action::down: speed_index_ = std::max(speed_index_ - 1, 0); break;
            case Action::step_back:
            case Action::step_forward:
                is_playing_ = false;
                seek_to(runner_.tick + (action == Action::step_back ? -1 : 1));
                break;
            default: return false;
        }
        return true;
    }

    [[nodiscard]] std::vector<ActionButton> list_action_buttons() const override {
        return {{Action::pause, is_playing_ ? "Pause" : "Play"},
                {Action::step_back, "−1 tick"},
                {Action::step_forward, "+1 tick"},
                {Action::down, "Slower"},
                {Action::up, "Faster"},
                {Action::back, "Back"}};
    }

    void seek_timeline(double fraction) override { seek_to(std::round(fraction * get_tick_count())); }

private:
    [[nodiscard]] double get_tick_count() const { return run_.keys.get_length(); }
    [[nodiscard]] double get_speed() const {
        return playback_speeds.at(static_cast<std::size_t>(speed_index_));
    }

    void seek_to(double position) {
        position_ = std::clamp(position, 0.0, get_tick_count());
        if (position_ >= get_tick_count()) is_playing_ = false;
        // Seeking backwards resimulates from tick 0, which takes under 1 ms for the longest replay.
        if (position_ < runner_.tick) runner_ = {};
        sim::replay_keys(runner_, run_.keys, static_cast<sim::Tick>(position_), course_);
    }

    replay::Replay run_;
    std::string name_;
    sim::Course course_;
    ReplayRivals rivals_;
    sim::Runner runner_;
    std::vector<double> crash_marks_ = find_crash_times(run_, course_);
    /// The playback position, in fractional ticks.
    double position_ = 0;
    int speed_index_ = normal_speed_index;
    bool is_playing_ = true;
    Time updated_at_;
};

}  // namespace

std::shared_ptr<Screen> make_viewer_screen(ScreenContext& context, replay::Replay run, std::string name,
                                           std::vector<NamedReplay> rivals) {
    return std::make_shared<ViewerScreen>(context, std::move(run), std::move(name), std::move(rivals));
}

}  // namespace stampede::client
