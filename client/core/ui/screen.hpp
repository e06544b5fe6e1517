#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/core/ui/menu.hpp"
#include "client/core/ui/screen_context.hpp"
#include "client/core/ui/view.hpp"

namespace stampede::client {

/// An action that a front end offers as a button, for a player who has no keyboard.
struct ActionButton {
    Action action = Action::back;
    std::string label;

    bool operator==(const ActionButton&) const = default;
};

/// One entry of the ScreenStack. Only the top screen is updated, displayed and given input.
class Screen {
public:
    explicit Screen(ScreenContext& context) : context_(context) {}
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    virtual ~Screen() = default;

    /// Called before each frame and each key event.
    virtual void update() {}
    /// The menu to display, if any. It must have at least one item.
    virtual std::optional<Menu> make_menu() = 0;
    /// Fills in everything but the menu. `view` initially contains the idle scene.
    virtual void fill_view(View& /*view*/) {}
    /// Receives each action before the menu does, and returns whether it was consumed. An unconsumed
    /// `Action::back` closes the screen.
    virtual bool handle_action(Action /*action*/) { return false; }
    /// Whether jump and duck currently control a runner.
    [[nodiscard]] virtual bool is_controlling_runner() const { return false; }
    /// The actions that apply while there is no menu.
    [[nodiscard]] virtual std::vector<ActionButton> list_action_buttons() const {
        return {{Action::back, "Back"}};
    }
    virtual void handle_focus_loss() {}
    /// `fraction` is a position on the timeline, from 0 to 1.
    virtual void seek_timeline(double /*fraction*/) {}

    /// An index into the menu's items. The ScreenStack clamps it.
    std::size_t selected_index = 0;
    /// See `MenuModel::table_page`.
    int table_page = 0;
    /// The ScreenStack closes the screen when an online race needs the player's input.
    bool yields_to_race = false;

protected:
    [[nodiscard]] ScreenContext& get_context() const { return context_; }
    void open_screen(std::shared_ptr<Screen> screen) const { context_.screen_to_open = std::move(screen); }
    void close_screen() const { context_.close_requested = true; }
    void show_notice(std::string notice) const { context_.notices.push_back(std::move(notice)); }
    [[nodiscard]] MenuItem make_back_button(std::string label = "Back") const {
        return make_button(std::move(label), [this] { close_screen(); });
    }
    /// A button that opens the result of `make_screen`.
    [[nodiscard]] MenuItem make_screen_button(std::string label,
                                              std::shared_ptr<Screen> (*make_screen)(ScreenContext&)) const {
        return make_button(std::move(label), [this, make_screen] { open_screen(make_screen(context_)); });
    }

private:
    ScreenContext& context_;
};

}  // namespace stampede::client
