// The functions that the page calls. page/game_module.ts declares them. A timestamp is in the milliseconds of
// `performance.now()`, and a `std::string*` argument is owned as host.hpp describes.
#include <chrono>
#include <memory>
#include <utility>

#include "client/browser/browser_game.hpp"
#include "client/browser/host.hpp"
#include "common/util/hash.hpp"
#include "common/util/text.hpp"

#define STAMPEDE_EXPORT(name) [[clang::export_name(#name)]]

// NOLINTBEGIN(misc-use-internal-linkage): the page calls these
namespace stampede::browser {
namespace {

PageOptions page_options;
std::unique_ptr<BrowserGame> game;

Time to_time(double milliseconds) {
    return std::chrono::duration_cast<Time>(std::chrono::duration<double, std::milli>(milliseconds));
}

std::string take_argument(std::string* text) {
    return host::take_string(text).value_or("");
}

client::InputController& get_input() {
    return game->get_app().get_input();
}

/// Null for success, and otherwise the message, which stays valid until the next call.
const char* to_error_text(const Result<>& result) {
    static std::string message;
    message = result ? "" : result.error();
    return result ? nullptr : message.c_str();
}

}  // namespace

STAMPEDE_EXPORT(createString) std::string* create_string(std::size_t size) {
    return std::make_unique<std::string>(size, '\0').release();
}

STAMPEDE_EXPORT(getStringData) char* get_string_data(std::string* text) {
    return text->data();
}

STAMPEDE_EXPORT(setOption) void set_option(std::string* name, std::string* value) {
    page_options.values[take_argument(name)] = take_argument(value);
}

/// Adds a run to `PageOptions::replays`, if it verifies and is on the same course as the first.
STAMPEDE_EXPORT(addReplay) const char* add_replay(std::string* name, std::string* file_hex) {
    const std::string player_name = sanitise_text(take_argument(name));
    auto& replays = page_options.replays;
    return to_error_text(replay::decode_verified_replay(parse_hex(take_argument(file_hex)).value_or(""))
                             .and_then([&](replay::Replay run) -> Result<> {
                                 if (!replays.empty() && run.course != replays.front().run.course)
                                     return make_error("it is on another course");
                                 replays.push_back({std::move(run), player_name});
                                 return {};
                             }));
}

/// The exports below this one require that it has succeeded.
STAMPEDE_EXPORT(startGame) const char* start_game(double timestamp) {
    return to_error_text(
        BrowserGame::create_game(std::move(page_options), to_time(timestamp))
            .transform([](std::unique_ptr<BrowserGame> created) { game = std::move(created); }));
}

STAMPEDE_EXPORT(update) void update_game(double timestamp) {
    game->update(to_time(timestamp));
}

STAMPEDE_EXPORT(drawFrame) void draw_frame(int width, int height, double pixel_ratio, bool is_canvas_blank) {
    if (width > 0 && height > 0) game->draw_frame(width, height, pixel_ratio, is_canvas_blank);
}

/// From 0 to 1 in a replay, and otherwise negative.
STAMPEDE_EXPORT(getPlaybackProgress) double get_playback_progress() {
    return game->get_playback_progress();
}

STAMPEDE_EXPORT(handleSocketEvent)
void handle_socket_event(std::uint32_t id, BrowserTransport::SocketEvent::Kind kind, std::string* message,
                         double timestamp) {
    game->get_transport().queue_event({id, kind, take_argument(message), to_time(timestamp)});
}

STAMPEDE_EXPORT(handleNetworkReturn) void handle_network_return() {
    game->get_app().get_connection().retry_after_timeout();
}

/// `name` is a touch key or an argument of `parse_key_name`. Returns whether the game uses that key.
STAMPEDE_EXPORT(handleKey) bool handle_key(std::string* name, bool is_down, double timestamp) {
    const std::string text = take_argument(name);
    const bool is_touch = text == client::left_touch_key || text == client::right_touch_key;
    const auto key = is_touch ? text : client::parse_key_name(text);
    if (!key) return false;
    const client::App& app = game->get_app();
    const bool is_used = app.is_capturing_key() || !app.get_settings().keys.find_actions(*key).empty();
    const Time now = game->advance_clock(to_time(timestamp));
    if (is_down) {
        get_input().handle_key_down(*key, now);
    } else {
        get_input().handle_key_up(*key, now);
    }
    return is_used;
}

STAMPEDE_EXPORT(setUsingTouch) void set_using_touch(bool is_using_touch) {
    get_input().set_using_touch(is_using_touch);
}

STAMPEDE_EXPORT(handleFocusLoss) void handle_focus_loss(double timestamp) {
    get_input().handle_focus_loss(game->advance_clock(to_time(timestamp)));
}

STAMPEDE_EXPORT(performAction) void perform_action(client::Action action, double timestamp) {
    get_input().perform_action(action, game->advance_clock(to_time(timestamp)));
}

STAMPEDE_EXPORT(selectItem) void select_item(std::size_t index) {
    get_input().select_menu_item(index);
}

STAMPEDE_EXPORT(activateItem) void activate_item(std::size_t index, int step, double timestamp) {
    get_input().activate_menu_item(index, step, game->advance_clock(to_time(timestamp)));
}

STAMPEDE_EXPORT(setFieldText) void set_field_text(std::size_t index, std::string* text) {
    get_input().set_field_text(index, take_argument(text));
}

STAMPEDE_EXPORT(seekTimeline) void seek_timeline(double fraction) {
    get_input().seek_timeline(fraction);
}

}  // namespace stampede::browser
// NOLINTEND(misc-use-internal-linkage)
