
#include <format>
#include <utility>

#include "client/core/ui/race_view.hpp"
#include "client/core/ui/screens.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

class TitleScreen : public Screen {
public:
    explicit TitleScreen(ScreenContext& context) : Screen(context) { selected_index = 1; }

    std::optional<Menu> make_menu() override {
        ScreenContext& context = get_context();
        const std::string server_suffix = " on " + context.connection.get_server_name();
        Menu menu{.items = {make_difficulty_selector(),
                            make_screen_button("Quick race", make_quick_race_screen)
                                .with_help("People and bots" + server_suffix),
                            make_screen_button("Play solo", make_solo_screen)
                                .with_help(std::format("Offline {}, not ranked",
                                                       sim::get_name(context.get_solo_mode()))),
                            make_screen_button("More ways to play", make_play_screen)
                                .with_help("Friends, lobbies and the daily course"),
                            make_screen_button("Leaderboards", make_boards_screen)
                                .with_help("The best runs" + server_suffix),
                            make_screen_button("Replays", make_replays_screen)
                                .with_help("Your latest and best runs"),
                            make_screen_button("Settings", make_settings_screen)
                                .with_help("Your name, colour, hat and keys")},
                  .width = 44};
        const bool offered_practice = std::exchange(offers_practice_, context.profile.scores.is_new_player());
        // The selection stays on its item when the offer above it goes.
        if (offered_practice && !offers_practice_ && selected_index > 1) --selected_index;
        if (offers_practice_) {
            menu.items.insert(
                menu.items.begin() + 1,
                make_screen_button("Learn to play", make_tutorial_screen).with_help("A 20-second practice"));
        }
        menu.items[1].is_primary = true;
        if (context.connection.is_hosting()) {
            menu.items.push_back(make_button("Stop hosting", [&context] {
                                     context.connection.disconnect();
                                 }).with_help("Those who are racing can finish"));
        }
        return menu;
    }

    void fill_view(View& view) override {
        ScreenContext& context = get_context();
        view.hud.banner = "STAMPEDE";
        const auto& record =
            context.profile.scores.get_record(context.get_solo_mode(), context.get_settings().difficulty);
        if (record.best != 0) fill_record_hud(view.hud, record, context.get_solo_mode());
        view.hint = context.format_movement_hint() + " · ←→ choose";
        if (!context.capabilities.is_web_page)
            view.hint += std::format(
                " · {} quit",
                context.format_key(context.capabilities.has_quit_key ? Action::quit : Action::back));
    }

    bool handle_action(Action action) override {
        const bool is_horizontal = action == Action::left || action == Action::right;
        if (is_horizontal && !make_menu()->items.at(selected_index).on_adjust) {
            change_difficulty(action == Action::left ? -1 : 1);
        } else if (action == Action::confirm && selected_index == 0) {
            open_screen(make_quick_race_screen(get_context()));
        } else if (action == Action::restart) {
            open_screen(make_solo_screen(get_context()));
        } else {
            // If there is a separate quit key, `back` is consumed, so that an extra Backspace does not exit.
            return action == Action::back && get_context().capabilities.has_quit_key;
        }
        return true;
    }

private:
    void change_difficulty(int step) {
        Settings& settings = get_context().get_settings();
        settings.difficulty = cycle_value(settings.difficulty, step, sim::difficulties.size());
        if (settings.load_error.empty()) get_context().save_settings();
    }

    MenuItem make_difficulty_selector() {
        MenuItem item = make_choice("", to_upper_case(sim::get_name(get_context().get_settings().difficulty)),
                                    [this](int step) { change_difficulty(step); });
        for (const sim::Difficulty difficulty : sim::difficulties)
            item.options.push_back(to_upper_case(sim::get_name(difficulty)));
        constexpr std::array descriptions{"Slower, with long, high jumps", "The usual game",
                                          "Fast from the start", "The original, tick for tick"};
        return std::move(item).with_help(
            descriptions.at(static_cast<std::size_t>(get_context().get_settings().difficulty)));
    }

    bool offers_practice_ = false;
};

}  // namespace

std::shared_ptr<Screen> make_title_screen(ScreenContext& context) {
    return std::make_shared<TitleScreen>(context);
}

}  // namespace stampede::client
