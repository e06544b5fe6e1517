#include "client/core/ui/offline_run_screen.hpp"

#include <format>
#include <utility>

namespace stampede::client {
namespace {

/// A longer gap between frames means that the process was suspended, and pauses the run.
constexpr Time max_frame_gap = 1s;

}  // namespace

void OfflineRunScreen::update() {
    ScreenContext& context = get_context();
    if (context.now - std::exchange(updated_at_, context.now) > max_frame_gap) handle_focus_loss();
    if (!is_controlling_runner()) return;
    displayed_at_ = context.now;
    if (is_waiting_to_start()) context.keyboard.discard_taps();
    while (!has_ended()) {
        const sim::Runner before = run_->get_runner();
        if (!run_->step_if_due(context.now, context.keyboard)) return;
        append_sound_cues(context.cues, before, run_->get_runner(), run_->get_course());
        handle_tick();
    }
    handle_run_end();
    selected_index = 0;
    context.lock_input();
}

std::optional<Menu> OfflineRunScreen::make_menu() {
    if (has_ended()) return make_end_menu();
    if (!is_paused_) return std::nullopt;
    return Menu{.items = {make_button("Resume", [this] { resume_run(); }),
                          make_button("Start again", [this] { restart_run(); }), make_back_button("Leave")},
                .width = 26};
}

void OfflineRunScreen::fill_view(View& view) {
    ScreenContext& context = get_context();
    fill_race_view(view, run_->make_contestants(displayed_at_, context.keyboard), 0, run_->get_course(),
                   context.get_settings().reduced_motion);
    view.is_animating = is_controlling_runner();
    if (is_controlling_runner()) {
        view.hint = context.format_movement_hint();
        if (!context.is_using_touch)
            view.hint += std::format(" · {} pause", context.format_key(Action::pause));
    } else if (is_paused_) {
        view.hud.banner = "PAUSED";
    }
}

bool OfflineRunScreen::handle_action(Action action) {
    if (action == Action::restart) {
        restart_run();
    } else if (action == Action::pause && is_paused_) {
        resume_run();
    } else if ((action == Action::pause || action == Action::back) && is_controlling_runner()) {
        handle_focus_loss();
    } else {
        return false;
    }
    return true;
}

void OfflineRunScreen::handle_focus_loss() {
    if (!is_controlling_runner()) return;
    is_paused_ = true;
    selected_index = 0;
}

void OfflineRunScreen::begin_run(SoloRun run, Time delay) {
    run_ = std::move(run);
    resume_run(delay);
}

void OfflineRunScreen::resume_run(Time delay) {
    is_paused_ = false;
    updated_at_ = displayed_at_ = get_context().now;
    starts_at_ = get_context().now + delay;
    run_->resume(starts_at_);
    get_context().keyboard.discard_taps();
}

}  // namespace stampede::client
