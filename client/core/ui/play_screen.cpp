#include <optional>
#include <string>

#include "client/core/ui/screens.hpp"

namespace stampede::client {
namespace {

class PlayScreen : public Screen {
public:
    using Screen::Screen;

    std::optional<Menu> make_menu() override {
        ScreenContext& context = get_context();
        const sim::Difficulty difficulty = context.get_settings().difficulty;
        const std::string server_suffix = " on " + context.connection.get_server_name();
        Menu menu{.title = "More ways to play",
                  .items = {make_button("Host a game", [this] { host_game(); })
                                .with_help(context.capabilities.is_web_page
                                               ? "A lobby, with a link for friends"
                                               : "Friends on this network will see it"),
                            make_screen_button("Lobbies", make_lobbies_screen)
                                .with_help("Join, watch or create one" + server_suffix),
                            make_race_button("Daily", {context.get_online_mode(), difficulty, true})
                                .with_help("Today's course" + server_suffix),
                            make_race_button("Ranked solo", {.mode = context.get_solo_mode(),
                                                             .difficulty = difficulty,
                                                             .seed = context.launch.seed})
                                .with_help("For the boards" + server_suffix),
                            make_screen_button("Practice", make_tutorial_screen)
                                .with_help("Hop, duck, fast-fall and boost in 20 s"),
                            make_mode_choice_item(), make_back_button()},
                  .width = 44};
        if (!context.capabilities.is_web_page) {
            menu.items.insert(menu.items.begin() + 1,
                              make_screen_button("Join a server", make_servers_screen)
                                  .with_help("By address or link, or on this network"));
        }
        return menu;
    }

private:
    MenuItem make_race_button(const char* label, const protocol::SoloRace& race) {
        return make_button(
            label, [this, race] { open_screen(make_lobby_screen(get_context(), race)); },
            std::string(sim::get_name(race.mode)));
    }

    MenuItem make_mode_choice_item() {
        std::optional<sim::Mode>& mode = get_context().launch.mode;
        return make_choice("Mode", mode ? std::string(sim::get_name(*mode)) : "as listed",
                           [&mode](int step) {
                               const int next = cycle_value(mode ? static_cast<int>(*mode) + 1 : 0, step,
                                                            sim::modes.size() + 1);
                               mode =
                                   next == 0 ? std::nullopt : std::optional(static_cast<sim::Mode>(next - 1));
                           })
            .with_help("Sprint to the line, or survive longest");
    }

    void host_game() {
        ScreenContext& context = get_context();
        // A web page uses its own server, where a listed lobby would be open to everyone.
        const bool runs_server = !context.capabilities.is_web_page;
        if (runs_server) context.connection.start_hosting();
        // Leaving the lobby returns to the title screen, which has "Stop hosting".
        close_screen();
        open_screen(
            make_lobby_screen(context, protocol::CreateLobby{{.mode = context.get_online_mode(),
                                                              .difficulty = context.get_settings().difficulty,
                                                              .seed = context.launch.seed,
                                                              .seats = 16,
                                                              .listed = runs_server}}));
    }
};

}  // namespace

std::shared_ptr<Screen> make_play_screen(ScreenContext& context) {
    return std::make_shared<PlayScreen>(context);
}

}  // namespace stampede::client
