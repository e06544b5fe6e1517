#include "client/core/ui/screen_stack.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "client/core/ui/screens.hpp"
#include "common/util/assert.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr Time min_notice_duration = 2s;
constexpr Time notice_duration_per_byte = 70ms;

}  // namespace

ScreenStack::ScreenStack(Platform& platform, const Capabilities& capabilities, StartupData startup, Time now)
    : context_(std::make_unique<ScreenContext>(platform, capabilities, std::move(startup.profile),
                                               std::move(startup.launch), now)),
      screens_{make_title_screen(*context_)} {
    context_->screen_to_open = apply_launch_options(*context_, std::move(startup.replays));
    apply_requests();
}

ScreenStack::~ScreenStack() {
    close_all_screens();
}

void ScreenStack::close_all_screens() {
    // From the top, since a screen may refer to members of the one below it.
    while (!screens_.empty()) screens_.pop_back();
}

Screen& ScreenStack::get_top() const {
    STAMPEDE_ASSERT(!screens_.empty());
    return *screens_.back();
}

void ScreenStack::update(Time now) {
    if (empty()) return;
    context_->now = now;
    context_->connection.update(now);
    while (get_top().yields_to_race && context_->connection.is_race_awaiting_input()) screens_.pop_back();
    get_top().update();
    apply_requests();
}

void ScreenStack::apply_requests() {
    const std::size_t min_screen_count = context_->capabilities.is_web_page ? 1 : 0;
    if (std::exchange(context_->close_requested, false) && screens_.size() > min_screen_count) {
        screens_.pop_back();
        // The notice referred to the closed screen.
        notice_.clear();
    }
    if (auto screen = std::exchange(context_->screen_to_open, nullptr)) screens_.push_back(std::move(screen));
    if (const auto id = std::exchange(context_->next_profile_id, std::nullopt)) change_profile(*id);
    if (context_->quit_requested) close_all_screens();
    collect_notices();
}

void ScreenStack::change_profile(const std::string& id) {
    auto profile = context_->platform.open_profile(id, "");
    if (!profile) {
        context_->notices.push_back(profile.error());
        return;
    }
    close_all_screens();
    context_ = std::make_unique<ScreenContext>(context_->platform, context_->capabilities,
                                               std::move(*profile), LaunchOptions{}, context_->now);
    context_->notices.push_back(std::format("Playing as {}.", context_->profile.get_name()));
    screens_.push_back(make_title_screen(*context_));
}

void ScreenStack::collect_notices() {
    if (Session* session = context_->connection.get_session())
        context_->notices.append_range(std::exchange(session->get_inbox().notices, {}));
    if (context_->notices.empty()) return;
    notice_.clear();
    for (const std::string& text : std::exchange(context_->notices, {}))
        notice_ += (notice_.empty() ? "" : " ") + sanitise_text(text);
    notice_expiry_ = context_->now + min_notice_duration + notice_duration_per_byte * std::ssize(notice_);
}

std::optional<Menu> ScreenStack::make_menu() const {
    if (empty()) return std::nullopt;
    Screen& screen = get_top();
    std::optional<Menu> menu = screen.make_menu();
    if (!menu) return std::nullopt;
    STAMPEDE_ASSERT(!menu->items.empty());
    screen.selected_index = std::min(screen.selected_index, menu->items.size() - 1);
    return menu;
}

}  // namespace stampede::client
