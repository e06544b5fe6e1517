#include <algorithm>
#include <utility>

#include "client/core/ui/app.hpp"
#include "client/native/launch_parser.hpp"
#include "client/native/native_platform.hpp"
#include "client/terminal/compose.hpp"
#include "client/terminal/key_decoder.hpp"
#include "client/terminal/terminal.hpp"
#include "common/io/program.hpp"

namespace stampede::terminal {
namespace {

constexpr Time frame_interval = Time(1s) / 60;
constexpr Time idle_frame_interval = 50ms;
/// The timeout for an incomplete escape sequence. SSH can deliver one in several reads.
constexpr Time sequence_timeout = 60ms;
/// A held key auto-repeats, so after this long without input its release event is assumed lost.
constexpr Time key_release_timeout = 1500ms;

class TerminalFrontEnd {
public:
    explicit TerminalFrontEnd(const client::LaunchOptions& launch)
        : app_(platform_, client::terminal_capabilities,
               unwrap_or_throw(client::load_startup_data(platform_, launch)), get_steady_time()) {}

    void run() {
        for (Time next_frame_time = get_steady_time();
             !app_.is_finished() && !Terminal::is_interrupted() && !interrupted_;) {
            const std::string bytes = Terminal::read_input(next_frame_time - get_steady_time());
            const Time now = get_steady_time();
            dispatch_input(bytes, now);
            if (Terminal::take_suspend_request()) suspend(now);
            if (now < next_frame_time && (bytes.empty() || displayed_view_.is_animating)) continue;
            draw_frame(get_steady_time());
            const Time interval = displayed_view_.is_animating ? frame_interval : idle_frame_interval;
            next_frame_time = std::clamp(next_frame_time + interval, now, now + interval);
        }
    }

private:
    void dispatch_input(const std::string& bytes, Time now) {
        if (!bytes.empty()) last_input_time_ = now;
        const bool timed_out = decoder_.has_pending_input() && now - last_input_time_ > sequence_timeout;
        for (const InputEvent& input : timed_out ? decoder_.flush_pending() : decoder_.feed_bytes(bytes)) {
            switch (input.kind) {
                case InputEvent::Kind::tap: app_.get_input().handle_key_tap(input.text, now); break;
                case InputEvent::Kind::press: app_.get_input().handle_key_down(input.text, now); break;
                case InputEvent::Kind::release: app_.get_input().handle_key_up(input.text, now); break;
                case InputEvent::Kind::text: app_.get_input().handle_text(input.text); break;
                case InputEvent::Kind::focus_lost: app_.get_input().handle_focus_loss(now); break;
                case InputEvent::Kind::interrupt: interrupted_ = true; break;
                case InputEvent::Kind::suspend: suspend(now); break;
            }
        }
        if (now - last_input_time_ > key_release_timeout) app_.get_input().release_keys(now);
    }

    void suspend(Time now) {
        app_.get_input().handle_focus_loss(now);
        terminal_.suspend();
        size_ = {};
    }

    void draw_frame(Time now) {
        const Terminal::Size size = Terminal::get_size();
        app_.update(now);
        (void)app_.take_cues();
        // Pause while the terminal is too small to display the run.
        if (size.columns < min_columns || size.rows < min_rows) app_.get_input().handle_focus_loss(now);
        if (app_.is_finished()) return;

        client::View view = app_.make_view();
        if (view == displayed_view_ && size == size_) return;
        terminal_.present_frame(compose_frame(view, size.columns, size.rows));
        displayed_view_ = std::move(view);
        size_ = size;
    }

    client::NativePlatform platform_;
    client::App app_;
    Terminal terminal_;
    KeyDecoder decoder_;
    Time last_input_time_{};
    client::View displayed_view_;
    Terminal::Size size_;
    bool interrupted_ = false;
};

int run(int argc, char** argv) {
    const auto launch = client::parse_launch_options("stampede-tty", argc, argv);
    if (const int* status = std::get_if<int>(&launch)) return *status;
    TerminalFrontEnd(std::get<client::LaunchOptions>(launch)).run();
    return 0;
}

}  // namespace
}  // namespace stampede::terminal

int main(int argc, char** argv) {
    return stampede::run_program("stampede-tty", [&] { return stampede::terminal::run(argc, argv); });
}
