
#include <format>

#include "client/core/ui/cup_format.hpp"
#include "client/core/ui/lobby_format.hpp"
#include "client/core/ui/members_screen.hpp"
#include "client/core/ui/online_screen.hpp"
#include "client/core/ui/race_presenter.hpp"
#include "client/core/ui/race_reviewer.hpp"
#include "client/core/ui/review_controls.hpp"
#include "client/core/ui/screens.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

constexpr std::size_t max_chat_lines = 4;

class LobbyScreen : public OnlineScreen {
public:
    LobbyScreen(ScreenContext& context, protocol::ClientMessage destination)
        : OnlineScreen(context), destination_(std::move(destination)) {}

    ~LobbyScreen() override {
        if (presenter_ && !is_run_recorded_) save_abandoned_run(*presenter_->get_race());
        if (Session* session = get_context().connection.get_session()) session->leave_lobby();
    }

    void fill_view(View& view) override {
        Session* session = get_active_session();
        if (session == nullptr || !session->get_lobby()) return;
        view.hud.status = format_connection_status(*session, get_context().now);
        if (phase_ == Phase::waiting) {
            if (presenter_) view.podium = make_podium(*presenter_->get_race());
            if (session->get_lobby()->cup) view.podium = make_cup_podium(*session);
            return;
        }
        presenter_->fill_view(view, get_context().get_settings().reduced_motion);
        view.is_animating = true;
        if (is_controlling_runner()) {
            view.hint = get_context().format_movement_hint();
            const bool has_won = presenter_->get_race()->get_state().entrants.size() > 1 &&
                                 !session->get_lobby()->racing &&
                                 presenter_->get_race()->get_local_runner().tick > 0;
            if (has_won) view.hud.caption = "You have won! Run on for the record.";
        } else if (phase_ == Phase::watching) {
            fill_spectator_view(view, *session);
        }
    }

    bool handle_action(Action action) override {
        Session* session = get_active_session();
        if (session == nullptr || session->get_local_member() == nullptr) return false;
        // Leaving needs confirmation until the end of the run is confirmed: its last keys may be in flight.
        if (action == Action::back &&
            (is_controlling_runner() || get_context().connection.is_race_awaiting_input() || is_chatting_)) {
            is_chatting_ ? set_chatting(false) : confirm_leave();
            return true;
        }
        if (phase_ == Phase::playing || is_chatting_) return false;
        if (presenter_ && reviewer_.get_review() &&
            handle_review_action(get_context(), *reviewer_.get_review(), action))
            return true;
        if (action == Action::restart || (action == Action::confirm && phase_ == Phase::watching)) {
            toggle_ready(*session);
        } else if (action == Action::chat && session->get_lobby()->kind != protocol::LobbyKind::solo) {
            set_chatting(true);
        } else if ((action == Action::left || action == Action::right) && phase_ == Phase::watching) {
            presenter_->cycle_focus(action == Action::left ? -1 : 1);
        } else {
            return false;
        }
        return true;
    }

    [[nodiscard]] bool is_controlling_runner() const override {
        return get_active_session() != nullptr && presenter_ && presenter_->is_steering();
    }

    [[nodiscard]] std::vector<ActionButton> list_action_buttons() const override {
        if (phase_ != Phase::watching) return {{Action::back, "Leave"}};
        return {{Action::back, "Leave"},
                {Action::left, "Watch previous"},
                {Action::right, "Watch next"},
                {Action::chat, "Chat"},
                {Action::restart, "Next race"}};
    }

private:
    enum class Phase : std::uint8_t { waiting, playing, watching };

    void start_session(Session& session) override {
        presenter_.reset();
        phase_ = Phase::waiting;
        // A new session rejoins the previous custom lobby by its code, instead of creating another.
        session.request_lobby(custom_lobby_code_.empty()
                                  ? destination_
                                  : protocol::JoinLobby{std::exchange(custom_lobby_code_, {})});
    }

    void update_session(Session& session) override {
        if (session.get_lobby() && session.get_lobby()->kind == protocol::LobbyKind::custom)
            custom_lobby_code_ = session.get_lobby()->code;
        const auto& race = session.get_race();
        const auto server_time = session.get_server_time(get_context().now);
        if (presenter_ && (!race || !session.get_lobby() || presenter_->get_race() != race)) {
            // In a cup, the next race's start ends a Survival winner's run.
            update_local_run(*presenter_->get_race());
            presenter_.reset();
        }
        if (!presenter_ && race && session.get_lobby() && server_time) {
            presenter_.emplace(race);
            overrule_count_ = 0;
            is_run_recorded_ = false;
            reviewer_ = {};
        }
        Phase phase = Phase::waiting;
        if (presenter_ && server_time) {
            const bool was_running = std::exchange(was_running_, presenter_->is_steering());
            presenter_->update(*server_time - race->get_state().start, get_context().now,
                               get_context().keyboard, get_context().cues);
            if (was_running && !presenter_->is_steering()) get_context().lock_input();
            if (!race->is_over() && session.get_lobby()->racing) phase = Phase::watching;
            if (presenter_->is_steering() || presenter_->is_holding_focus()) phase = Phase::playing;
            update_local_run(*race);
            reviewer_.update(*race);
        }
        const Phase previous_phase = std::exchange(phase_, phase);
        if (previous_phase == phase) return;
        if (phase == Phase::playing && std::exchange(is_chatting_, false))
            get_context().typing_until = get_context().now + 2s;
        if ((previous_phase == Phase::watching && !is_chatting_) || session.get_join_error())
            get_context().lock_input();
        selected_index = 0;
    }

    void update_local_run(const RaceReplica& race) {
        if (std::exchange(overrule_count_, race.get_overrule_count()) < race.get_overrule_count()) {
            show_notice("Your connection was down for over 1.5 s, so the server ran on without your keys.");
        }
        if (!race.get_seat() || race.is_awaiting_input() || std::exchange(is_run_recorded_, true)) return;
        const replay::Replay run = race.make_local_replay();
        if (!replay::verify_replay(run, race.get_course())) return;
        reviewer_.set_local_run(run, get_context().profile.scores.load_best_run(run.course));
        if (const auto added = get_context().profile.scores.add_run(run); !added) show_notice(added.error());
    }

    void save_abandoned_run(const RaceReplica& race) {
        if (!race.get_seat()) return;
        replay::Replay run = race.make_local_replay();
        if (run.outcome.status == sim::Status::running) run.outcome.status = sim::Status::stopped;
        if (replay::verify_replay(run, race.get_course()))
            (void)get_context().profile.scores.add_abandoned_run(run);
    }

    std::optional<Menu> make_session_menu(Session& session) override {
        if (const auto& join_error = session.get_join_error()) {
            return Menu{.paragraphs = {*join_error},
                        .items = {make_back_button(),
                                  make_button("Try again", [this, &session] { start_session(session); })}};
        }
        if (session.get_local_member() == nullptr) return make_connecting_menu();
        if (is_chatting_) return make_chat_menu(session);
        if (phase_ != Phase::waiting) return std::nullopt;

        const protocol::LobbyState& lobby = *session.get_lobby();
        Menu menu{.title = format_lobby_title(lobby), .footer = format_chat_lines(session), .width = 60};
        if (presenter_)
            menu.paragraphs = format_result_lines(*presenter_->get_race(), lobby, session.get_saved_run());
        if (lobby.kind != protocol::LobbyKind::quick && lobby.kind != protocol::LobbyKind::solo)
            menu.invitation = get_context().connection.make_invitation(lobby.code);
        if (!presenter_ && get_context().connection.is_hosting())
            menu.paragraphs.push_back("Leaderboard: " + get_context().connection.get_site_url());
        const std::string& notice = session.get_status_notice();
        const auto format_status = lobby.cup ? format_cup_status : format_start_status;
        menu.paragraphs.push_back(
            notice.empty() ? format_status(lobby, session.get_server_time(get_context().now)) : notice);
        menu.table = presenter_
                         ? make_result_rows(*presenter_->get_race(), lobby, session.get_local_member()->id)
                         : make_member_rows(lobby, session.get_local_member()->id);
        if (lobby.cup) menu.table = make_cup_rows(lobby, session.get_local_member()->id);
        if (lobby.cup && lobby.cup->is_over())
            menu.paragraphs.push_back(format_cup_url(get_context().connection.get_site_url(), *lobby.cup));
        add_items(menu, session);
        if (presenter_ && reviewer_.get_review())
            add_review_offer(menu, get_context(), *reviewer_.get_review());
        return menu;
    }

    void add_items(Menu& menu, Session& session) {
        const protocol::LobbyState& lobby = *session.get_lobby();
        const protocol::Intent intent = session.get_local_member()->intent;
        const char* label =
            presenter_ && presenter_->get_race()->get_seat() && !lobby.cup ? "Race again" : "Ready";
        menu.items.push_back(make_button(intent == protocol::Intent::ready ? "Not ready after all" : label,
                                         [&session] { toggle_ready(session); }));
        if (lobby.cup && lobby.host == session.get_local_member()->id)
            menu.items.push_back(
                make_button("Run the cup", [this] { open_screen(make_organiser_screen(get_context())); }));
        if (lobby.kind != protocol::LobbyKind::solo) {
            menu.items.push_back(
                make_button("Chat", [this] { set_chatting(true); }, get_context().format_key(Action::chat)));
            menu.items.push_back(make_button(
                "People", [this] { open_screen(make_members_screen(get_context(), muted_names_)); },
                std::to_string(lobby.members.size())));
            if (intent != protocol::Intent::spectate)
                menu.items.push_back(make_button(
                    "Just watch", [&session] { session.send_request(protocol::Intent::spectate); }));
        }
        if (lobby.host == session.get_local_member()->id) {
            menu.items.push_back(make_button("Lobby settings", [this, settings = lobby.settings] {
                open_screen(make_lobby_setup_screen(get_context(), settings, false));
            }));
        }
        menu.items.push_back(make_back_button("Leave"));
    }

    void set_chatting(bool is_chatting) {
        is_chatting_ = is_chatting;
        selected_index = 0;
    }

    Menu make_chat_menu(Session& session) {
        const auto send_chat = [this, &session] {
            session.send_request(protocol::SendChat{std::exchange(chat_input_, {})});
            set_chatting(false);
        };
        return {.title = "Chat",
                .items = {make_text_field("Say", chat_input_, max_chat_length, send_chat),
                          make_button("Cancel", [this] { set_chatting(false); })},
                .footer = format_chat_lines(session),
                .width = 60};
    }

    [[nodiscard]] std::vector<std::string> format_chat_lines(Session& session) const {
        constexpr int line_width = 58;
        std::vector<std::string> lines;
        const auto& history = session.get_inbox().chat;
        for (auto message = history.rbegin(); message != history.rend() && lines.size() < max_chat_lines;
             ++message) {
            if (muted_names_.contains(message->name)) continue;
            const auto wrapped = wrap_text(std::format("{}: {}", message->name, message->text), line_width);
            lines.insert(lines.begin(), wrapped.begin(), wrapped.end());
        }
        return lines;
    }

    void fill_spectator_view(View& view, Session& session) const {
        const auto result =
            format_result_lines(*presenter_->get_race(), *session.get_lobby(), session.get_saved_run());
        view.hud.caption = result.empty() ? "Watching " + view.scene.focused_runner.name
                                          : std::format("You: {} · watching {}", result.front(),
                                                        view.scene.focused_runner.name);
        view.hud.chat = format_chat_lines(session);
        const bool is_ready = session.get_local_member() != nullptr &&
                              session.get_local_member()->intent == protocol::Intent::ready;
        view.hint = std::format("{} · ←→ watch · {} chat · {} leave",
                                is_ready ? "You are in the next race"
                                         : get_context().format_key(Action::confirm) + " join the next race",
                                get_context().format_key(Action::chat), get_context().format_back_key());
    }

    static void toggle_ready(Session& session) {
        const bool is_ready = session.get_local_member()->intent == protocol::Intent::ready;
        session.send_request(is_ready ? protocol::Intent::undecided : protocol::Intent::ready);
    }

    /// Leaving a run requires two presses within 3 s, so that an accidental one does not end it.
    void confirm_leave() {
        if (get_context().now - std::exchange(back_pressed_at_, get_context().now) < 3s)
            return close_screen();
        show_notice(std::format("Press {} again to leave the race.", get_context().format_back_key()));
    }

    protocol::ClientMessage destination_;
    std::string custom_lobby_code_;
    std::optional<RacePresenter> presenter_;
    RaceReviewer reviewer_;
    Phase phase_ = Phase::waiting;
    bool was_running_ = false;
    int overrule_count_ = 0;
    bool is_run_recorded_ = false;
    bool is_chatting_ = false;
    std::string chat_input_;
    MutedNames muted_names_;
    Time back_pressed_at_ = -1h;
};

}  // namespace

std::shared_ptr<Screen> make_lobby_screen(ScreenContext& context, protocol::ClientMessage destination) {
    return std::make_shared<LobbyScreen>(context, std::move(destination));
}

std::shared_ptr<Screen> make_quick_race_screen(ScreenContext& context) {
    return make_lobby_screen(
        context, protocol::QuickRace{context.get_online_mode(), context.get_settings().difficulty});
}

}  // namespace stampede::client
