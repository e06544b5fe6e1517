
#include <format>

#include "client/core/ui/online_screen.hpp"
#include "client/core/ui/screens.hpp"
#include "common/util/format.hpp"

namespace stampede::client {
namespace {

constexpr Time refresh_interval = 2s;
constexpr std::size_t max_code_input_length = 24;

class LobbiesScreen : public OnlineScreen {
public:
    using OnlineScreen::OnlineScreen;

private:
    void start_session(Session& session) override {
        session.get_inbox().lobbies.reset();
        next_refresh_at_ = {};
    }

    void update_session(Session& session) override {
        if (!session.is_online() || get_context().now < next_refresh_at_) return;
        session.send_request(protocol::ListLobbies{});
        next_refresh_at_ = get_context().now + refresh_interval;
    }

    std::optional<Menu> make_session_menu(Session& session) override {
        const auto& list = session.get_inbox().lobbies;
        if (!list) return make_connecting_menu();
        Menu menu{.title = "Lobbies on " + get_context().connection.get_server_name(),
                  .items = {make_button("Quick race",
                                        [this] { open_screen(make_quick_race_screen(get_context())); }),
                            make_button("Create a lobby", [this] { open_lobby_setup(); }),
                            make_text_field("Join by code", code_input_, max_code_input_length,
                                            [this] { join_lobby(code_input_); }),
                            make_choice("Join to", is_spectating_ ? "watch" : "race",
                                        [this](int /*step*/) { is_spectating_ = !is_spectating_; })}};
        if (list->lobbies.empty()) menu.paragraphs = {"No public lobby is open."};
        for (const protocol::LobbyListing& lobby : list->lobbies) {
            menu.items.push_back(make_button(
                std::format("{}  {}", lobby.code, format_game(lobby.mode, lobby.difficulty)),
                [this, code = lobby.code] { join_lobby(code); },
                std::format("{}{}/{}", lobby.racing ? "racing · " : "", lobby.racers, lobby.seats)));
        }
        menu.items.push_back(make_back_button());
        return menu;
    }

    void open_lobby_setup() {
        ScreenContext& context = get_context();
        open_screen(make_lobby_setup_screen(context,
                                            {.mode = context.get_online_mode(),
                                             .difficulty = context.get_settings().difficulty,
                                             .seed = context.launch.seed},
                                            true));
    }

    void join_lobby(const std::string& code_input) {
        if (const auto code = parse_lobby_code(code_input)) {
            open_screen(make_lobby_screen(get_context(), protocol::JoinLobby{*code, is_spectating_}));
        } else {
            show_notice(code.error());
        }
    }

    std::string code_input_;
    bool is_spectating_ = false;
    Time next_refresh_at_{};
};

}  // namespace

std::shared_ptr<Screen> make_lobbies_screen(ScreenContext& context) {
    return std::make_shared<LobbiesScreen>(context);
}

}  // namespace stampede::client
