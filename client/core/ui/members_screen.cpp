#include "client/core/ui/members_screen.hpp"

namespace stampede::client {
namespace {

class MembersScreen : public Screen {
public:
    MembersScreen(ScreenContext& context, MutedNames& muted_names)
        : Screen(context), muted_names_(muted_names) {}

    void update() override {
        const Session* session = get_context().connection.get_session();
        if (session == nullptr || session->get_local_member() == nullptr ||
            get_context().connection.is_race_awaiting_input())
            close_screen();
    }

    std::optional<Menu> make_menu() override {
        Menu menu{.title = "People"};
        Session* session = get_context().connection.get_session();
        if (session != nullptr && session->get_local_member() != nullptr) {
            for (const auto& member : session->get_lobby()->members) {
                if (member.id != session->get_local_member()->id) add_member(menu, *session, member);
            }
        }
        menu.items.push_back(make_back_button());
        return menu;
    }

private:
    void add_member(Menu& menu, Session& session, const protocol::LobbyState::Member& member) {
        menu.items.push_back(make_toggle("Mute " + member.name, muted_names_.contains(member.name),
                                         [this, name = member.name](bool is_muted) {
                                             if (is_muted) {
                                                 muted_names_.insert(name);
                                             } else {
                                                 muted_names_.erase(name);
                                             }
                                         }));
        if (session.get_lobby()->host != session.get_local_member()->id) return;
        menu.items.push_back(make_button(
            "Kick " + member.name, [&session, id = member.id] { session.send_request(protocol::Kick{id}); }));
    }

    MutedNames& muted_names_;
};

}  // namespace

std::shared_ptr<Screen> make_members_screen(ScreenContext& context, MutedNames& muted_names) {
    return std::make_shared<MembersScreen>(context, muted_names);
}

}  // namespace stampede::client
