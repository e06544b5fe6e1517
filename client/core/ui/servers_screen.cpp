#include <algorithm>

#include "client/core/session/lan_browser.hpp"
#include "client/core/ui/screens.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr std::size_t max_address_input_length = 400;
constexpr std::size_t max_recent_servers = 5;

class ServersScreen : public Screen {
public:
    explicit ServersScreen(ScreenContext& context)
        : Screen(context),
          lan_browser_(context.platform.get_transport()),
          recent_servers_(context.profile.servers.list_recent()) {
        recent_servers_.resize(std::min(recent_servers_.size(), max_recent_servers));
    }

    std::optional<Menu> make_menu() override {
        Menu menu{.title = "Join a server",
                  .paragraphs = {"Online play is on " + get_context().connection.get_server_name() + "."},
                  .items = {make_text_field("Address", address_input_, max_address_input_length,
                                            [this] { join_entered_address(); })
                                .with_help("HOST, HOST:PORT/CODE, or a link to its leaderboard")},
                  .width = 58};
        for (const auto& [text, game] : lan_browser_.poll_games(get_context().now)) {
            menu.items.push_back(make_button(
                game.name + "'s game", [this, address = game.address] { browse_lobbies(address); },
                text + " · nearby"));
        }
        for (const Address& address : recent_servers_)
            menu.items.push_back(
                make_button(address.to_string(), [this, address] { browse_lobbies(address); }, "recent"));
        menu.items.push_back(
            make_button("This computer", [this] { browse_lobbies(std::nullopt); }, "you and bots"));
        menu.items.push_back(make_back_button());
        return menu;
    }

private:
    void browse_lobbies(const std::optional<Address>& server) {
        get_context().select_server(server);
        close_screen();
        open_screen(make_lobbies_screen(get_context()));
    }

    void join_entered_address() {
        const auto address = parse_address(address_input_);
        if (!address) return show_notice(address.error());
        if (address->code.empty() && address->run_id.empty()) return browse_lobbies(*address);
        open_screen(make_address_screen(get_context(), *address));
    }

    LanBrowser lan_browser_;
    std::vector<Address> recent_servers_;
    std::string address_input_;
};

}  // namespace

std::shared_ptr<Screen> make_servers_screen(ScreenContext& context) {
    return std::make_shared<ServersScreen>(context);
}

std::shared_ptr<Screen> make_address_screen(ScreenContext& context, const Address& address) {
    context.select_server(address);
    if (!address.run_id.empty())
        return make_run_screen(context, address.run_id, "Run " + sanitise_text(address.run_id));
    if (!address.code.empty()) return make_lobby_screen(context, protocol::JoinLobby{address.code});
    return make_quick_race_screen(context);
}

}  // namespace stampede::client
