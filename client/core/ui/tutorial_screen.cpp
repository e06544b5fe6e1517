#include <array>
#include <format>
#include <string>
#include <utility>
#include <vector>

#include "client/core/ui/offline_run_screen.hpp"
#include "client/core/ui/screens.hpp"
#include "client/core/ui/tutorial.hpp"

namespace stampede::client {
namespace {

/// The time to read why a lesson is repeated.
constexpr Time lesson_retry_delay = 1200ms;

class TutorialScreen final : public OfflineRunScreen {
public:
    explicit TutorialScreen(ScreenContext& context) : OfflineRunScreen(context) {
        if (const auto saved = context.profile.scores.record_practice(); !saved) show_notice(saved.error());
        restart_run();
    }

    void fill_view(View& view) override {
        OfflineRunScreen::fill_view(view);
        constexpr std::array names{"HOP", "DUCK", "FAST-FALL", "BOOST"};
        const auto index = std::to_underlying(tutorial_.get_lesson());
        view.hud.score.clear();
        view.hud.status = "Practice";
        view.hud.pace =
            Pace{.progress = get_run().get_completed_fraction(),
                 .marks = {0.25, 0.5, 0.75},
                 .lines = {{std::format("{}/{} {}", index + 1, Tutorial::lesson_count, names.at(index)),
                            tutorial_.get_verdict() == Tutorial::Verdict::passed ? Pace::Tone::ahead
                                                                                 : Pace::Tone::neutral}}};
        if (!is_controlling_runner()) return;
        view.hud.caption = format_caption();
        if (!get_context().is_using_touch)
            view.hint = std::format("{} · {} skip", get_context().format_movement_hint(),
                                    get_context().format_back_key());
        if (is_waiting_to_start()) view.hud.banner = "AGAIN";
    }

    [[nodiscard]] std::vector<ActionButton> list_action_buttons() const override {
        return {{Action::back, "Skip"}};
    }

    /// `Action::back` skips the tutorial at once, instead of pausing it.
    bool handle_action(Action action) override {
        return action != Action::back && OfflineRunScreen::handle_action(action);
    }

private:
    void restart_run() override {
        tutorial_ = {};
        begin_run(SoloRun(course_, {}));
    }

    void handle_tick() override {
        if (const auto retry = tutorial_.judge_tick(get_run().get_runner(), course_))
            begin_run(SoloRun(course_, *retry), lesson_retry_delay);
    }

    Menu make_end_menu() override {
        return {
            .title = tutorial_.get_passed_count() == Tutorial::lesson_count
                         ? "You are ready to race"
                         : std::format("You passed {} of {}", tutorial_.get_passed_count(),
                                       Tutorial::lesson_count),
            .paragraphs =
                {"In a Sprint, each landing on a pad adds speed. A long landing costs a level, and a crash all four."},
            .items = {make_back_button("Continue"), make_button("Practise again", [this] { restart_run(); })},
            .width = 44};
    }

    [[nodiscard]] std::string format_caption() const {
        const auto index = std::to_underlying(tutorial_.get_lesson());
        constexpr std::array praises{"Good. Low hops lose the least time.", "Good. Ducking costs no time.",
                                     "Good. You were back on the ground sooner.",
                                     "Boost! Each level makes you 5% faster."};
        constexpr std::array corrections{"Too high.", "Stay on the ground.", "No fast-fall.", "Too long."};
        switch (tutorial_.get_verdict()) {
            case Tutorial::Verdict::passed: return praises.at(index);
            case Tutorial::Verdict::crashed: return "Crashed. " + format_instruction();
            case Tutorial::Verdict::missed:
                return std::format("{} {}", corrections.at(index), format_instruction());
            default: return format_instruction();
        }
    }

    [[nodiscard]] std::string format_instruction() const {
        const ScreenContext& context = get_context();
        const std::string duck_key = context.format_key(Action::duck);
        switch (tutorial_.get_lesson()) {
            case Tutorial::Lesson::hop:
                return (context.capabilities.reports_key_releases
                            ? context.format_key(Action::jump) + ", briefly"
                            : context.format_key(Action::hop)) +
                       ": hop the cactus. The air is slower, so stay low.";
            case Tutorial::Lesson::duck: return duck_key + ", and hold: duck under the bird.";
            case Tutorial::Lesson::fast_fall:
                return std::format("Jump. Over the cactus, {}: fall fast.", duck_key);
            default: return std::format("Land on the pad: jump early, and over the cactus, {}.", duck_key);
        }
    }

    sim::Course course_ = Tutorial::make_course();
    Tutorial tutorial_;
};

}  // namespace

std::shared_ptr<Screen> make_tutorial_screen(ScreenContext& context) {
    return std::make_shared<TutorialScreen>(context);
}

}  // namespace stampede::client
