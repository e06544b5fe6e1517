#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/browser/browser_platform.hpp"
#include "client/browser/page_model.hpp"
#include "client/core/ui/app.hpp"

namespace stampede::browser {

/// What the page has passed to the module before it starts the game.
struct PageOptions {
    /// By name: "origin", the lobby "code", the "rejoin" request of `PageModel`, "reduced_motion", and the
    /// query's "name", "mode", "difficulty", "seed" and "ghost".
    std::map<std::string, std::string> values;
    /// On a run's page: that run, and then its rivals.
    std::vector<client::NamedReplay> replays;
};

/// The browser's front end: it runs the App, and passes its view and sounds to the page.
class BrowserGame {
public:
    /// The error is a message for the player.
    static Result<std::unique_ptr<BrowserGame>> create_game(PageOptions options, Time now);
    BrowserGame(std::unique_ptr<BrowserPlatform> platform, client::StartupData startup, Time now);

    /// Returns the time at which to handle an event of `timestamp`, which never decreases.
    Time advance_clock(Time timestamp);
    /// Runs the game up to `timestamp`, and updates everything but the canvas.
    void update(Time timestamp);
    /// Draws the view of the last update, unless the canvas shows it already. The size is in device pixels.
    void draw_frame(int width, int height, double pixel_ratio, bool is_canvas_blank);

    [[nodiscard]] client::App& get_app() { return app_; }
    [[nodiscard]] BrowserTransport& get_transport() { return platform_->get_transport(); }
    [[nodiscard]] double get_playback_progress() const { return view_.hud.playback_progress.value_or(-1); }

private:
    void play_cues();
    /// Moves the parts of `view_` that are HTML into the result.
    PageModel extract_page_model();

    std::unique_ptr<BrowserPlatform> platform_;
    client::App app_;
    Time now_;
    client::View view_;
    std::optional<client::View> drawn_view_;
    std::optional<PageModel> page_model_;
    std::map<client::SoundCue, std::vector<std::int16_t>> cue_samples_;
};

}  // namespace stampede::browser
