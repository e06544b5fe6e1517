#include <cmath>
#include <format>
#include <utility>

#include "client/core/ui/offline_run_screen.hpp"
#include "client/core/ui/review_controls.hpp"

namespace stampede::client {
namespace {

constexpr Time stretch_start_delay = 1200ms;

class StretchScreen final : public OfflineRunScreen {
public:
    StretchScreen(ScreenContext& context, replay::Replay run, const RunReview::Stretch& stretch)
        : OfflineRunScreen(context), original_(std::move(run)), course_(original_.course), stretch_(stretch) {
        sim::Runner runner = stretch_.start;
        while (runner.is_running() && runner.progress < stretch_.end &&
               runner.tick < original_.keys.get_length())
            sim::step_runner(runner, original_.keys.at(runner.tick + 1), course_);
        if (runner.progress >= stretch_.end) original_end_tick_ = runner.tick;
        restart_run();
    }

    void fill_view(View& view) override {
        OfflineRunScreen::fill_view(view);
        view.hud.status = "Practice · not saved";
        if (is_controlling_runner() && is_waiting_to_start()) view.hud.banner = "READY";
    }

private:
    [[nodiscard]] bool has_ended() const override {
        return OfflineRunScreen::has_ended() || get_run().get_runner().progress >= stretch_.end;
    }

    void restart_run() override {
        begin_run(SoloRun(course_, stretch_.start, SoloRun::Ghost{original_.keys, "Your run"}),
                  stretch_start_delay);
    }

    Menu make_end_menu() override {
        return {.title = format_verdict(),
                .items = {make_button("Try again", [this] { restart_run(); }), make_back_button()},
                .width = 34};
    }

    [[nodiscard]] std::string format_verdict() const {
        const sim::Runner& runner = get_run().get_runner();
        if (runner.status == sim::Status::crashed) return "Not this time";
        if (!original_end_tick_) return "Cleared!";
        const double gain = static_cast<double>(*original_end_tick_ - runner.tick) / sim::ticks_per_second;
        if (runner.tick == *original_end_tick_) return "As fast as your run";
        return std::format("{:.2f} s {} than your run", std::abs(gain), gain > 0 ? "faster" : "slower");
    }

    replay::Replay original_;
    sim::Course course_;
    RunReview::Stretch stretch_;
    /// Empty if the original run ended within the stretch.
    std::optional<sim::Tick> original_end_tick_;
};

}  // namespace

std::shared_ptr<Screen> make_stretch_screen(ScreenContext& context, replay::Replay run,
                                            const RunReview::Stretch& stretch) {
    return std::make_shared<StretchScreen>(context, std::move(run), stretch);
}

}  // namespace stampede::client
