#include "client/core/ui/connection_error_menu.hpp"

#include <cstddef>

#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr std::size_t max_password_length = 200;

}  // namespace

std::optional<Menu> ConnectionErrorMenu::make_menu() {
    if (!connection_.has_failed()) return std::nullopt;
    const MenuItem retry_button = make_button("Try again", [this] {
        connection_.discard_session();
        start_new_session_();
    });
    const Client::Failure* failure = connection_.get_failure();
    if (failure == nullptr)
        return Menu{.title = "No server",
                    .paragraphs = {connection_.get_local_server_error()},
                    .items = {retry_button}};

    Menu menu{.title = "Not connected", .paragraphs = {failure->text}, .width = 66};
    if (const auto& peer = failure->changed_certificate) {
        menu.title = "Is this the same server?";
        // Trusting the new certificate must not be the default item, or a stray key press could accept it.
        menu.items = {retry_button, make_button("The host confirms it: trust the new certificate",
                                                [this, fingerprint = peer->fingerprint] {
                                                    connection_.retry_with_certificate(fingerprint);
                                                })};
        return menu;
    }
    const protocol::Refusal refusal = failure->refusal.value_or(protocol::Refusal{});
    if (refusal.reason == protocol::Refusal::Reason::password) {
        menu.title = "Password";
        add_password_field(menu);
        return menu;
    }
    if (refusal.reason == protocol::Refusal::Reason::name) {
        add_name_items(menu, refusal.suggestion);
    } else {
        add_alternative_servers(menu);
    }
    menu.items.push_back(retry_button);
    return menu;
}

void ConnectionErrorMenu::add_password_field(Menu& menu) {
    MenuItem& field =
        menu.items.emplace_back(make_text_field("Password", password_input_, max_password_length, [this] {
            connection_.retry_with_password(std::string(trim_whitespace(std::exchange(password_input_, {}))));
        }));
    field.field_kind = TextFieldKind::password;
    field.value = std::string(to_utf32(password_input_).size(), '*');
}

void ConnectionErrorMenu::add_name_items(Menu& menu, const std::string& suggested_name) {
    const auto submit_name = [this](const std::string& text) {
        if (const auto name = parse_player_name(text)) connection_.retry_with_name(*name);
    };
    if (!suggested_name.empty()) {
        menu.items.push_back(make_button("Play as " + suggested_name,
                                         [submit_name, suggested_name] { submit_name(suggested_name); }));
    }
    MenuItem& field = menu.items.emplace_back(
        make_text_field("Another name", name_input_, max_name_length,
                        [this, submit_name] { submit_name(std::exchange(name_input_, {})); }));
    if (const auto name = parse_player_name(name_input_); !name && !name_input_.empty())
        field.help = name.error();
}

void ConnectionErrorMenu::add_alternative_servers(Menu& menu) {
    Session& session = *connection_.get_session();
    for (const std::string& text : session.get_alternative_servers()) {
        const auto address = parse_address(text);
        if (!address) continue;
        const auto switch_server = [this, server = *address, password = session.get_credentials().password] {
            connection_.select_server(server, password);
            start_new_session_();
        };
        menu.items.push_back(make_button("Go to " + address->to_string(), switch_server, "the same boards"));
    }
}

}  // namespace stampede::client
