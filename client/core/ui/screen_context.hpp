#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/core/platform.hpp"
#include "client/core/profile/profile.hpp"
#include "client/core/session/keyboard.hpp"
#include "client/core/ui/capabilities.hpp"
#include "client/core/ui/launch_options.hpp"
#include "client/core/ui/server_connection.hpp"
#include "client/core/ui/view.hpp"

namespace stampede::client {

class Screen;

/// The state that all screens share. It is replaced when the profile changes.
struct ScreenContext {
    ScreenContext(Platform& host_platform, const Capabilities& front_end_capabilities, Profile opened_profile,
                  LaunchOptions launch_options, Time start_time);

    [[nodiscard]] Settings& get_settings() { return profile.settings; }
    [[nodiscard]] sim::Mode get_solo_mode() const { return launch.mode.value_or(sim::Mode::survival); }
    [[nodiscard]] sim::Mode get_online_mode() const { return launch.mode.value_or(sim::Mode::sprint); }
    [[nodiscard]] std::string format_key(Action action) const;
    /// The first key bound to `Action::back` that does not also quit.
    [[nodiscard]] std::string format_back_key() const;
    /// For example, "Space jump · tap to hop · Down duck".
    [[nodiscard]] std::string format_movement_hint() const;

    /// Selects `server` with the password from the command line, which applies to the first selection only.
    void select_server(const std::optional<Address>& server);
    /// Reports an error as a notice.
    void save_settings();
    void lock_input() { input_locked_until = now + 750ms; }

    Platform& platform;
    Capabilities capabilities;
    Profile profile;
    LaunchOptions launch;
    Keyboard keyboard;
    ServerConnection connection;
    /// The time of the event or frame being handled.
    Time now{};

    // Requests from screens, which the ScreenStack applies after the screen's function has returned.
    std::vector<SoundCue> cues;
    std::vector<std::string> notices;
    std::shared_ptr<Screen> screen_to_open;
    bool close_requested = false;
    bool quit_requested = false;
    std::optional<std::string> next_profile_id;

    /// Hints describe the touch screen instead of keys.
    bool is_using_touch = false;
    /// If set, it receives the next key press exclusively.
    std::function<void(const std::string&)> key_capture;
    /// Menu actions are ignored until then, so that a press meant for the run does not dismiss its results.
    Time input_locked_until{};
    /// Until then keys only control the runner: a race has closed a text field, and the player may be typing.
    Time typing_until{};
};

}  // namespace stampede::client
