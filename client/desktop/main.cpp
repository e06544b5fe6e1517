#include <algorithm>
#include <atomic>
#include <csignal>
#include <stdexcept>
#include <thread>
#include <utility>

#include "client/core/render/frame_painter.hpp"
#include "client/core/render/pointer_controller.hpp"
#include "client/core/ui/app.hpp"
#include "client/desktop/bidi.hpp"
#include "client/desktop/sfml/audio_player.hpp"
#include "client/desktop/sfml/window.hpp"
#include "client/native/launch_parser.hpp"
#include "client/native/native_platform.hpp"
#include "common/io/display.hpp"
#include "common/io/program.hpp"

namespace stampede::desktop {
namespace {

/// Input is polled between frames, so that the tick of a key press does not depend on the frame rate.
constexpr Time input_poll_interval = 1ms;
/// Applies while `View::is_animating` is false.
constexpr Time idle_frame_interval = 25ms;
/// An unchanged view is redrawn at this interval, because SFML reports no expose events.
constexpr Time refresh_interval = 1s;
/// The frame rate limit if vertical sync is requested but has no effect.
constexpr int max_frame_rate = 360;

std::atomic<bool> interrupted = false;

class DesktopFrontEnd {
public:
    explicit DesktopFrontEnd(const client::LaunchOptions& launch)
        : app_(platform_, client::desktop_capabilities,
               unwrap_or_throw(client::load_startup_data(platform_, launch)), get_steady_time()),
          window_(app_.get_settings().fullscreen, app_.get_settings().frame_rate == 0) {}

    void run() {
        for (Time next_frame_time = get_steady_time(); dispatch_events(); std::this_thread::sleep_for(
                 std::min(next_frame_time - get_steady_time(),
                          displayed_view_.is_animating ? input_poll_interval : idle_frame_interval))) {
            const Time now = get_steady_time();
            if (now < next_frame_time) continue;
            draw_frame(now);
            const int frame_rate = app_.get_settings().frame_rate;
            next_frame_time =
                std::max(next_frame_time + (displayed_view_.is_animating
                                                ? Time(1s) / (frame_rate == 0 ? max_frame_rate : frame_rate)
                                                : idle_frame_interval),
                         now);
        }
    }

private:
    /// Returns false when the program should exit.
    bool dispatch_events() {
        for (const Event& event : window_.poll_events()) {
            const Time now = get_steady_time();
            switch (event.kind) {
                case Event::Kind::closed: return false;
                case Event::Kind::exposed: last_draw_time_ = -refresh_interval; break;
                case Event::Kind::focus_lost: app_.get_input().handle_focus_loss(now); break;
                case Event::Kind::key_down: app_.get_input().handle_key_down(event.text, now); break;
                case Event::Kind::key_up: app_.get_input().handle_key_up(event.text, now); break;
                case Event::Kind::text: app_.get_input().handle_text(event.text); break;
                case Event::Kind::wheel: pointer_.handle_wheel(frame_, event.y, now); break;
                case Event::Kind::mouse_moved: pointer_.handle_move(frame_, event.x, event.y); break;
                case Event::Kind::mouse_down: pointer_.handle_press(frame_, event.x, event.y, now); break;
                case Event::Kind::mouse_up: pointer_.handle_release(now); break;
            }
        }
        return !app_.is_finished() && !interrupted;
    }

    void draw_frame(Time now) {
        app_.update(now);
        if (app_.is_finished()) return;
        const client::Settings& settings = app_.get_settings();
        for (const client::SoundCue cue : app_.take_cues())
            audio_player_.play_cue(cue, settings.muted ? 0 : settings.volume);
        if (std::exchange(fullscreen_, settings.fullscreen) != settings.fullscreen) {
            // Recreating the window loses the release events of held keys.
            app_.get_input().handle_focus_loss(now);
            window_.set_fullscreen(fullscreen_);
            last_draw_time_ = -refresh_interval;
        }
        window_.set_vsync(settings.frame_rate == 0);

        client::View view = app_.make_view();
        if (!view.is_animating && view == displayed_view_ && now - last_draw_time_ < refresh_interval) return;
        frame_ = client::paint_frame(view, window_.get_width(), window_.get_height(), to_visual_order);
        window_.present_frame(frame_.draw_list);
        displayed_view_ = std::move(view);
        last_draw_time_ = now;
    }

    client::NativePlatform platform_;
    client::App app_;
    bool fullscreen_ = app_.get_settings().fullscreen;
    Window window_;
    AudioPlayer audio_player_;
    client::View displayed_view_;
    client::Frame frame_;
    Time last_draw_time_{};
    client::PointerController pointer_{app_};
};

int run(int argc, char** argv) {
    const auto launch = client::parse_launch_options("stampede", argc, argv);
    if (const int* status = std::get_if<int>(&launch)) return *status;
    if (!platform::has_display()) {
        throw std::runtime_error(
            "there is no display to open a window on; run stampede-tty to play in this terminal");
    }
    // Exit through the destructors, which leave the lobby and stop the local server.
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = true; });
    DesktopFrontEnd(std::get<client::LaunchOptions>(launch)).run();
    return 0;
}

}  // namespace
}  // namespace stampede::desktop

int main(int argc, char** argv) {
    return stampede::run_program("stampede", [&] { return stampede::desktop::run(argc, argv); });
}
