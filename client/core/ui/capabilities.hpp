#pragma once

namespace stampede::client {

/// The features of a front end, which determine the settings, bindings and hints that the screens offer.
struct Capabilities {
    /// Enables the volume and mute settings.
    bool has_audio = false;
    /// Enables the full screen and frame rate settings.
    bool has_window = false;
    /// Key releases are always reported, so a short press is a hop. Otherwise `Action::hop` has its own key.
    bool reports_key_releases = false;
    /// `Action::quit` exits from any screen. Otherwise `Action::back` on the title screen exits.
    bool has_quit_key = false;
    /// The game is a page of one server, so it cannot join another, host one or exit.
    bool is_web_page = false;
};

inline constexpr Capabilities desktop_capabilities{
    .has_audio = true, .has_window = true, .reports_key_releases = true};
inline constexpr Capabilities terminal_capabilities{.has_quit_key = true};
inline constexpr Capabilities browser_capabilities{
    .has_audio = true, .reports_key_releases = true, .is_web_page = true};

}  // namespace stampede::client
