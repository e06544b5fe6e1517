#pragma once

#include <string>
#include <utility>
#include <vector>

#include "client/core/ui/animator.hpp"
#include "client/core/ui/input_controller.hpp"
#include "client/core/ui/screen_stack.hpp"
#include "client/core/ui/startup.hpp"
#include "client/core/ui/view.hpp"

namespace stampede::client {

/// The game, without drawing or I/O. A front end passes events to `get_input()`, calls `update`, and draws
/// the result of `make_view`.
class App {
public:
    /// `platform` must outlive the app.
    App(Platform& platform, const Capabilities& capabilities, StartupData startup, Time now)
        : screens_(platform, capabilities, std::move(startup), now) {}

    [[nodiscard]] InputController& get_input() { return input_; }

    void update(Time now) { screens_.update(now); }
    [[nodiscard]] View make_view();
    [[nodiscard]] std::vector<SoundCue> take_cues() { return std::exchange(screens_.get_context().cues, {}); }
    /// A change of profile invalidates the reference.
    [[nodiscard]] const Settings& get_settings() const { return screens_.get_context().profile.settings; }
    /// The app must not be finished.
    [[nodiscard]] const Screen& get_top_screen() const { return screens_.get_top(); }
    /// A change of profile invalidates the reference.
    [[nodiscard]] ServerConnection& get_connection() { return screens_.get_context().connection; }
    /// Whether the next key press will be bound to an action.
    [[nodiscard]] bool is_capturing_key() const { return screens_.get_context().key_capture != nullptr; }
    /// The player has quit.
    [[nodiscard]] bool is_finished() const { return screens_.empty(); }

private:
    [[nodiscard]] std::string format_menu_hint(bool is_editing_text) const;

    ScreenStack screens_;
    InputController input_{screens_};
    Animator animator_;
};

}  // namespace stampede::client
