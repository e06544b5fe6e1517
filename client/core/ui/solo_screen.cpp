#include <format>
#include <string>
#include <utility>
#include <vector>

#include "client/core/profile/medals.hpp"
#include "client/core/ui/offline_run_screen.hpp"
#include "client/core/ui/pace.hpp"
#include "client/core/ui/review_controls.hpp"
#include "client/core/ui/screens.hpp"
#include "common/sim/run_result.hpp"
#include "common/util/format.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

class SoloScreen final : public OfflineRunScreen {
public:
    SoloScreen(ScreenContext& context, std::optional<replay::Replay> ghost)
        : OfflineRunScreen(context),
          spec_{context.get_solo_mode(), context.get_settings().difficulty},
          chosen_ghost_(std::move(ghost)) {
        start_run(chosen_ghost_.has_value());
    }

    ~SoloScreen() override { save_abandoned_run(); }

    void fill_view(View& view) override {
        OfflineRunScreen::fill_view(view);
        const ScreenContext& context = get_context();
        fill_record_hud(view.hud, context.profile.scores.get_record(spec_), spec_.mode);
        view.hud.status = format_game(spec_.mode, spec_.difficulty) + " · offline, not ranked";
        if (review_) view.gap_chart = review_->get_chart();
        if (!view.gap_chart)
            view.hud.pace = make_pace(get_run(), spec_, trace_, best_value_, best_reference_);
        if (!review_) return;
        if (!view.gap_chart)
            view.hud.banner = get_run().get_runner().status == sim::Status::crashed ? "GAME OVER" : "FINISH";
        if (context.is_using_touch) return;
        view.hint = std::format("{} or {} run again · {} back", context.format_key(Action::confirm),
                                context.format_key(Action::restart), context.format_back_key());
    }

    bool handle_action(Action action) override {
        return OfflineRunScreen::handle_action(action) ||
               (review_ && handle_review_action(get_context(), *review_, action));
    }

private:
    void handle_tick() override { trace_.record_state(get_run().get_runner(), get_run().get_course()); }

    void handle_run_end() override {
        replay::Replay run = get_run().make_replay(spec_);
        const auto is_best = get_context().profile.scores.add_run(run);
        if (!is_best) show_notice(is_best.error());
        is_new_best_ = is_best.value_or(false);
        is_run_unsaved_ = false;
        review_.emplace(std::move(run), std::nullopt, best_reference_);
    }

    void restart_run() override { start_run(has_ghost_); }

    Menu make_end_menu() override {
        Menu menu{.title = format_end_title(),
                  .paragraphs = review_->get_paragraphs(),
                  .items = {make_button("Run again", [this] { restart_run(); }),
                            has_ghost_ ? make_button("New course", [this] { start_run(false); })
                                       : make_button(
                                             "Race your best", [this] { start_run(true); }, "ghost"),
                            make_button("Watch the replay",
                                        [this] {
                                            open_screen(
                                                make_viewer_screen(get_context(), review_->get_run(), "You"));
                                        })},
                  .width = review_->get_chart() ? GapChart::preferred_columns : 40};
        menu.items.append_range(make_stretch_buttons(get_context(), *review_));
        menu.items.push_back(make_back_button());
        return menu;
    }

    /// For example, "1:05.120 · Silver medal · New best!".
    [[nodiscard]] std::string format_end_title() const {
        const sim::RunResult result(spec_.mode, review_->get_run().outcome);
        std::vector<std::string> parts;
        if (result.is_time()) parts.push_back(format_result(result));
        if (const auto medal = find_earned_medal(spec_, result))
            parts.push_back(std::format("{} medal", medal->get_name()));
        if (is_new_best_) parts.emplace_back("New best!");
        return join_text(parts, " · ");
    }

    void save_abandoned_run() {
        if (std::exchange(is_run_unsaved_, false))
            (void)get_context().profile.scores.add_abandoned_run(get_run().make_replay(spec_));
    }

    /// With `races_ghost`, races the replay that the screen was opened for, or else the best run.
    void start_run(bool races_ghost) {
        save_abandoned_run();
        ScreenContext& context = get_context();
        if (!races_ghost) chosen_ghost_.reset();
        spec_ = chosen_ghost_
                    ? chosen_ghost_->course
                    : sim::CourseSpec{spec_.mode, spec_.difficulty,
                                      context.launch.seed.value_or(context.platform.generate_seed())};
        const std::optional<replay::Replay> best_run = context.profile.scores.load_best_run(spec_);
        std::optional<SoloRun::Ghost> ghost;
        if (chosen_ghost_) {
            ghost = {chosen_ghost_->keys, "Ghost"};
        } else if (races_ghost && best_run) {
            spec_ = best_run->course;
            ghost = {best_run->keys, "Your best"};
        } else if (races_ghost) {
            show_notice("There is no best run to race yet.");
        }
        has_ghost_ = ghost.has_value();
        best_value_ = context.profile.scores.get_record(spec_).best;
        best_reference_ = make_best_reference(best_run);
        trace_ = {};
        review_.reset();
        is_run_unsaved_ = true;
        begin_run(SoloRun(sim::Course(spec_), {}, std::move(ghost)));
    }

    sim::CourseSpec spec_;
    std::optional<replay::Replay> chosen_ghost_;
    bool has_ghost_ = false;
    /// The player's best from before this run.
    int best_value_ = 0;
    std::optional<ReferenceRun> best_reference_;
    RunTrace trace_;
    bool is_run_unsaved_ = false;
    /// Present once the run has ended.
    std::optional<RunReview> review_;
    bool is_new_best_ = false;
};

}  // namespace

std::shared_ptr<Screen> make_solo_screen(ScreenContext& context) {
    return std::make_shared<SoloScreen>(context, std::nullopt);
}

std::shared_ptr<Screen> make_ghost_race_screen(ScreenContext& context, replay::Replay ghost) {
    return std::make_shared<SoloScreen>(context, std::move(ghost));
}

}  // namespace stampede::client
