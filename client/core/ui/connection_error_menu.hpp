#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "client/core/ui/menu.hpp"
#include "client/core/ui/server_connection.hpp"

namespace stampede::client {

/// Builds the menu that explains a connection failure and offers its remedies.
class ConnectionErrorMenu {
public:
    /// `start_new_session` is called when a remedy discards the session, and with it all pending requests.
    ConnectionErrorMenu(ServerConnection& connection, std::function<void()> start_new_session)
        : connection_(connection), start_new_session_(std::move(start_new_session)) {}

    /// Empty unless the connection has failed. The items' callbacks refer to this object.
    std::optional<Menu> make_menu();

private:
    void add_password_field(Menu& menu);
    void add_name_items(Menu& menu, const std::string& suggested_name);
    void add_alternative_servers(Menu& menu);

    ServerConnection& connection_;
    std::function<void()> start_new_session_;
    std::string password_input_;
    std::string name_input_;
};

}  // namespace stampede::client
