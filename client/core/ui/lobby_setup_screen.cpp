#include <algorithm>
#include <array>
#include <ranges>

#include "client/core/ui/screens.hpp"
#include "common/util/format.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

/// 20 digits and a space for each race of a cup.
constexpr std::size_t max_seeds_length = 21 * protocol::max_cup_races;

std::string format_seeds(const protocol::LobbySettings& settings) {
    if (settings.seed) return std::to_string(*settings.seed);
    std::vector<std::string> seeds;
    for (const std::uint64_t seed : settings.cup.value_or(protocol::CupSettings{}).seeds)
        seeds.push_back(std::to_string(seed));
    return join_text(seeds, " ");
}

/// Sets the seed of every race from one number in `text`, or a cup's seeds from several.
Result<> parse_seeds(std::string_view text, protocol::LobbySettings& settings) {
    std::vector<std::uint64_t> seeds;
    for (const auto word : std::views::split(text, ' ')) {
        if (word.empty()) continue;
        const auto seed = parse_seed(std::string_view(word));
        if (!seed) return make_error(seed.error());
        seeds.push_back(*seed);
    }
    if (seeds.size() > 1 && !settings.cup) return make_error("Only a cup can have several seeds.");
    settings.seed = seeds.size() == 1 ? std::optional(seeds.front()) : std::nullopt;
    if (settings.cup) settings.cup->seeds = seeds.size() > 1 ? seeds : std::vector<std::uint64_t>();
    return {};
}

/// Cycles through single races, a points cup and a knockout.
MenuItem make_format_choice(std::optional<protocol::CupSettings>& cup) {
    constexpr std::array labels{"single races", "series for points", "knockout"};
    const int index = cup ? 1 + static_cast<int>(cup->format) : 0;
    return make_choice("Cup", labels.at(static_cast<std::size_t>(index)), [&cup, index](int step) {
        const int next_index = cycle_value(index, step, 3);
        cup.reset();
        if (next_index > 0) cup = {.format = static_cast<protocol::CupFormat>(next_index - 1)};
    });
}

/// A knockout's number of races can also be left to the number of racers.
MenuItem make_races_choice(protocol::CupSettings& cup) {
    const int min_value = cup.is_knockout() ? 0 : 1;
    const int value = cup.races.value_or(cup.is_knockout() ? 0 : protocol::default_cup_races);
    const auto adjust = [&cup, min_value, value](int step) {
        const auto count = static_cast<std::size_t>(protocol::max_cup_races + 1 - min_value);
        const int next_value = min_value + cycle_value(value - min_value, step, count);
        cup.races = next_value == 0 ? std::nullopt : std::optional(next_value);
    };
    return make_choice(cup.is_knockout() ? "Rounds" : "Races in a series",
                       value == 0 ? "automatic" : std::to_string(value), adjust)
        .with_help(cup.is_knockout() ? "The slowest drop out in each"
                                     : "A point, and one for each player beaten");
}

MenuItem make_number_choice(const char* label, int& value, int min_value, int max_value) {
    return make_choice(label, std::to_string(value), [&value, min_value, max_value](int step) {
        value = min_value +
                cycle_value(value - min_value, step, static_cast<std::size_t>(max_value - min_value) + 1);
    });
}

class LobbySetupScreen : public Screen {
public:
    LobbySetupScreen(ScreenContext& context, const protocol::LobbySettings& settings, bool is_new_lobby)
        : Screen(context),
          settings_(settings),
          seed_input_(format_seeds(settings)),
          is_new_lobby_(is_new_lobby) {}

    void update() override {
        if (!is_new_lobby_ && get_context().connection.is_race_awaiting_input()) close_screen();
    }

    std::optional<Menu> make_menu() override {
        Menu menu{.title = is_new_lobby_ ? "Create a lobby" : "Lobby settings",
                  .items = {make_button(is_new_lobby_ ? "Create" : "Apply", [this] { apply_settings(); }),
                            make_mode_choice(settings_.mode), make_difficulty_choice(settings_.difficulty),
                            make_number_choice("Seats", settings_.seats, 1, protocol::max_seats),
                            make_number_choice("Bots", settings_.bots, 0, protocol::max_seats - 1)
                                .with_help("They take only seats that are free"),
                            make_format_choice(settings_.cup).with_help("Several races with one champion")}};
        if (settings_.cup) menu.items.push_back(make_races_choice(*settings_.cup));
        menu.items.push_back(make_text_field("Seed", seed_input_, max_seeds_length, [this] {
                                 ++selected_index;
                             }).with_help("Leave it empty to rank on the main boards"));
        menu.items.push_back(make_toggle("Public", settings_.listed, [this](bool is_on) {
                                 settings_.listed = is_on;
                             }).with_help("Otherwise only the code gets in"));
        if (!settings_.listed) {
            menu.items.push_back(make_toggle("Wait for everyone", settings_.hold, [this](bool is_on) {
                                     settings_.hold = is_on;
                                 }).with_help("Otherwise the ready wait 20 s at most"));
        }
        menu.items.push_back(make_back_button("Cancel"));
        return menu;
    }

private:
    void apply_settings() {
        Result<> valid = parse_seeds(seed_input_, settings_);
        if (valid && settings_.cup) valid = protocol::validate_cup_settings(*settings_.cup, settings_.seats);
        if (!valid) return show_notice(valid.error());
        close_screen();
        if (is_new_lobby_) {
            open_screen(make_lobby_screen(get_context(), protocol::CreateLobby{settings_}));
        } else if (Session* session = get_context().connection.get_session()) {
            session->send_request(protocol::Configure{settings_});
        }
    }

    protocol::LobbySettings settings_;
    std::string seed_input_;
    bool is_new_lobby_;
};

}  // namespace

std::shared_ptr<Screen> make_lobby_setup_screen(ScreenContext& context,
                                                const protocol::LobbySettings& settings, bool is_new_lobby) {
    return std::make_shared<LobbySetupScreen>(context, settings, is_new_lobby);
}

}  // namespace stampede::client
