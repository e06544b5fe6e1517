#pragma once

#include <optional>

#include "client/core/ui/screen.hpp"
#include "client/core/ui/solo_run.hpp"

namespace stampede::client {

/// A screen on which the player controls an offline run. It has the clock, the pause and the restart. A
/// derived class must call `begin_run` in its constructor.
class OfflineRunScreen : public Screen {
public:
    using Screen::Screen;

    void update() final;
    std::optional<Menu> make_menu() final;
    void fill_view(View& view) override;
    bool handle_action(Action action) override;
    [[nodiscard]] std::vector<ActionButton> list_action_buttons() const override {
        return {{Action::pause, "Pause"}};
    }
    [[nodiscard]] bool is_controlling_runner() const final { return !is_paused_ && !has_ended(); }
    void handle_focus_loss() final;

protected:
    /// Replaces the run. It stands still for `delay`, and ignores the keys pressed meanwhile.
    void begin_run(SoloRun run, Time delay = {});
    [[nodiscard]] const SoloRun& get_run() const { return *run_; }
    [[nodiscard]] bool is_waiting_to_start() const { return displayed_at_ < starts_at_; }

    [[nodiscard]] virtual bool has_ended() const { return !run_->get_runner().is_running(); }
    /// Called after each tick. It may call `begin_run`.
    virtual void handle_tick() {}
    /// Called once, after the tick at which `has_ended` becomes true.
    virtual void handle_run_end() {}
    virtual void restart_run() = 0;
    /// The menu after the run.
    virtual Menu make_end_menu() = 0;

private:
    void resume_run(Time delay = {});

    std::optional<SoloRun> run_;
    bool is_paused_ = false;
    Time updated_at_{};
    Time displayed_at_{};
    Time starts_at_{};
};

}  // namespace stampede::client
