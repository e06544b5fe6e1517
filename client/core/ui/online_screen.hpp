#pragma once

#include <optional>
#include <utility>

#include "client/core/ui/connection_error_menu.hpp"
#include "client/core/ui/screen.hpp"

namespace stampede::client {

/// A screen that requires a session. It connects at its first update, and replaces its menu with a
/// ConnectionErrorMenu while the connection has failed.
class OnlineScreen : public Screen {
public:
    explicit OnlineScreen(ScreenContext& context)
        : Screen(context), error_menu_(context.connection, [this] { connect_session(); }) {}

    void update() final {
        if (!std::exchange(has_started_, true)) connect_session();
        Session* session = get_active_session();
        if (session == nullptr) return;
        update_session(*session);
        was_controlling_runner_ = is_controlling_runner();
    }

    std::optional<Menu> make_menu() final {
        if (!has_started_) return make_connecting_menu();
        auto menu = error_menu_.make_menu();
        if (menu.has_value() != std::exchange(is_showing_error_, menu.has_value())) {
            selected_index = 0;
            if (menu && std::exchange(was_controlling_runner_, false)) get_context().lock_input();
        }
        if (!menu) return make_session_menu(*get_context().connection.get_session());
        menu->items.push_back(make_back_button());
        return menu;
    }

protected:
    /// Called at the first update, and again for each new session.
    virtual void start_session(Session& session) = 0;
    virtual void update_session(Session& /*session*/) {}
    virtual std::optional<Menu> make_session_menu(Session& session) = 0;

    /// Null before the first update, and while the connection has failed.
    [[nodiscard]] Session* get_active_session() const {
        ServerConnection& connection = get_context().connection;
        return has_started_ && !connection.has_failed() ? connection.get_session() : nullptr;
    }

    [[nodiscard]] Menu make_connecting_menu() const {
        return {.paragraphs = {"Connecting to " + get_context().connection.get_server_name() + "…"},
                .items = {make_back_button("Cancel")}};
    }

private:
    void connect_session() {
        if (Session* session = get_context().connection.connect()) start_session(*session);
    }

    ConnectionErrorMenu error_menu_;
    bool has_started_ = false;
    bool is_showing_error_ = false;
    bool was_controlling_runner_ = false;
};

}  // namespace stampede::client
