#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/core/ui/screen.hpp"
#include "client/core/ui/startup.hpp"

namespace stampede::client {

/// Owns the screens and their shared context, and applies their requests to open, close, quit and show
/// notices.
class ScreenStack {
public:
    /// Starts with the title screen, and above it any screen that the launch options request.
    ScreenStack(Platform& platform, const Capabilities& capabilities, StartupData startup, Time now);
    ScreenStack(const ScreenStack&) = delete;
    ScreenStack& operator=(const ScreenStack&) = delete;
    ~ScreenStack();

    /// Updates the connection and the top screen, and then applies its requests.
    void update(Time now);
    /// May destroy any screen, and replace the context.
    void apply_requests();

    [[nodiscard]] bool empty() const { return screens_.empty(); }
    [[nodiscard]] std::size_t get_size() const { return screens_.size(); }
    /// The stack must not be empty.
    [[nodiscard]] Screen& get_top() const;
    [[nodiscard]] ScreenContext& get_context() const { return *context_; }
    /// The top screen's menu, if the stack has a screen and it has a menu. Clamps its `selected_index`.
    [[nodiscard]] std::optional<Menu> make_menu() const;
    /// Empty once the latest notice has expired.
    [[nodiscard]] std::string get_notice() const { return context_->now < notice_expiry_ ? notice_ : ""; }

private:
    void close_all_screens();
    void change_profile(const std::string& id);
    void collect_notices();

    std::unique_ptr<ScreenContext> context_;
    std::vector<std::shared_ptr<Screen>> screens_;
    std::string notice_;
    Time notice_expiry_{};
};

}  // namespace stampede::client
