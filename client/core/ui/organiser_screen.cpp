#include <algorithm>
#include <format>

#include "client/core/ui/cup_format.hpp"
#include "client/core/ui/lobby_format.hpp"
#include "client/core/ui/screens.hpp"

namespace stampede::client {
namespace {

/// The commands of a cup's organiser.
class OrganiserScreen : public Screen {
public:
    using Screen::Screen;

    void update() override {
        if (find_session() == nullptr || get_context().connection.is_race_awaiting_input()) close_screen();
    }

    std::optional<Menu> make_menu() override {
        const Session* session = find_session();
        if (session == nullptr) return Menu{.items = {make_back_button()}};
        if (confirmation_) return make_confirmation_menu();
        const protocol::LobbyState& lobby = *session->get_lobby();
        Menu menu{.title = format_cup_title(lobby),
                  .table = make_member_rows(lobby, session->get_local_member()->id),
                  .width = 60};
        if (auto status = format_cup_status(lobby, session->get_server_time(get_context().now));
            !status.empty())
            menu.paragraphs.push_back(std::move(status));
        add_race_items(menu, lobby);
        add_racer_items(menu, lobby, session->get_local_member()->name);
        if (!lobby.cup->is_over())
            menu.items.push_back(make_confirmed_button("End the cup", "It stays unfinished, with its table.",
                                                       {Command::cancel}));
        menu.items.push_back(make_back_button());
        return menu;
    }

    bool handle_action(Action action) override {
        return action == Action::back && std::exchange(confirmation_, std::nullopt);
    }

private:
    using Command = protocol::CupCommand::Action;

    struct Confirmation {
        std::string label;
        std::string consequence;
        protocol::CupCommand command;
    };

    /// Null unless the local player organises a cup.
    [[nodiscard]] Session* find_session() const {
        Session* session = get_context().connection.get_session();
        const auto* member = session != nullptr ? session->get_local_member() : nullptr;
        return member != nullptr && session->get_lobby()->cup && session->get_lobby()->host == member->id
                   ? session
                   : nullptr;
    }

    void send_command(const protocol::CupCommand& command) {
        if (Session* session = find_session()) session->send_request(command);
    }

    MenuItem make_confirmed_button(const std::string& label, std::string consequence,
                                   protocol::CupCommand command) {
        return make_button(
            label, [this, confirmation = Confirmation{label, std::move(consequence), std::move(command)}] {
                confirmation_ = confirmation;
                selected_index = 0;
            });
    }

    Menu make_confirmation_menu() {
        const auto confirm = [this] {
            send_command(std::exchange(confirmation_, std::nullopt)->command);
            selected_index = 0;
        };
        return {.title = confirmation_->label + "?",
                .paragraphs = {confirmation_->consequence},
                .items = {make_button("No", [this] { confirmation_.reset(); }), make_button("Yes", confirm)}};
    }

    void add_race_items(Menu& menu, const protocol::LobbyState& lobby) {
        const protocol::CupState& cup = *lobby.cup;
        if (cup.is_over()) {
            menu.items.push_back(make_button("Open a new cup", [this] { send_command({Command::restart}); }));
        } else {
            const auto start = [this] {
                send_command({Command::start});
                close_screen();
            };
            menu.items.push_back(
                make_button("Start the next race", start).with_help("Everyone seated races, ready or not"));
            menu.items.push_back(make_toggle("Pause between races", cup.paused, [this](bool is_on) {
                                     send_command({is_on ? Command::pause : Command::resume});
                                 }).with_help("Only you can start a race"));
            menu.items.push_back(make_toggle("Lock the entry list", cup.locked, [this](bool is_on) {
                                     send_command({is_on ? Command::lock : Command::unlock});
                                 }).with_help("Newcomers watch"));
        }
        const int last_race = cup.completed_races + (lobby.racing ? 1 : 0);
        if (last_race == 0) return;
        const bool can_choose = !lobby.settings.cup->is_knockout() && last_race > 1;
        const int race = last_race - (can_choose ? race_offset_ % last_race : 0);
        if (can_choose) {
            menu.items.push_back(make_choice("Race", std::to_string(race), [this, last_race](int step) {
                race_offset_ = cycle_value(race_offset_, -step, static_cast<std::size_t>(last_race));
            }));
        }
        menu.items.push_back(make_confirmed_button(std::format("Void and rerun race {}", race),
                                                   "Its results stop counting.",
                                                   {.action = Command::void_race, .race = race}));
    }

    void add_racer_items(Menu& menu, const protocol::LobbyState& lobby, const std::string& local_name) {
        std::vector<std::string> names;
        names.reserve(lobby.members.size() + lobby.cup->standings.size());
        for (const auto& member : lobby.members) names.push_back(member.name);
        for (const protocol::CupStanding& standing : lobby.cup->standings) {
            if (!std::ranges::contains(names, standing.name)) names.push_back(standing.name);
        }
        std::erase(names, local_name);
        if (names.empty()) return;
        // By name, so that the choice stays on its racer when others come and go.
        if (!std::ranges::contains(names, chosen_name_)) chosen_name_ = names.front();
        menu.items.push_back(make_choice("Racer", chosen_name_, [this, names](int step) {
            const auto index =
                static_cast<std::size_t>(std::ranges::find(names, chosen_name_) - names.begin());
            chosen_name_ = names[cycle_value(index, step, names.size())];
        }));
        menu.items.push_back(make_confirmed_button("Remove " + chosen_name_,
                                                   "Their results leave the table, and they can only watch.",
                                                   {Command::remove_racer, chosen_name_}));
        menu.items.push_back(make_confirmed_button("Hand over to " + chosen_name_,
                                                   "They become the organiser in your place.",
                                                   {Command::hand_over, chosen_name_}));
    }

    std::optional<Confirmation> confirmation_;
    std::string chosen_name_;
    /// How many races before the latest the chosen one is.
    int race_offset_ = 0;
};

}  // namespace

std::shared_ptr<Screen> make_organiser_screen(ScreenContext& context) {
    return std::make_shared<OrganiserScreen>(context);
}

}  // namespace stampede::client
