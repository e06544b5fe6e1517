#include <algorithm>
#include <utility>

#include "client/core/ui/connection_error_menu.hpp"
#include "client/core/ui/screens.hpp"
#include "client/core/ui/watch_presenter.hpp"

namespace stampede::client {
namespace {

constexpr Time min_watch_retry_delay = 1s;
/// Above the refill interval of the server's limit on wrong codes, so that a screen can wait indefinitely.
constexpr Time max_watch_retry_delay = 5s;

/// The live view of one lobby. It needs no input: it asks again for as long as the server or the lobby is
/// unavailable.
class WatchScreen : public Screen {
public:
    WatchScreen(ScreenContext& context, Address address)
        : Screen(context),
          address_(std::move(address)),
          error_menu_(context.connection, [this] { join_lobby(); }) {
        context.connection.set_anonymous(true);
    }

    ~WatchScreen() override { get_context().connection.set_anonymous(false); }

    void update() override {
        ServerConnection& connection = get_context().connection;
        const Time now = get_context().now;
        const Session* session = connection.get_session();
        if (connection.has_failed() || session->get_join_error()) {
            if (!needs_input()) retry_when_due(now);
        } else if (session->is_online() && session->get_lobby()) {
            failure_text_.clear();
            retry_delay_ = min_watch_retry_delay;
            invitation_ = connection.make_invitation(address_.code);
            site_url_ = connection.get_site_url();
        }
        if (const Session* current_session = connection.get_session())
            presenter_.update(*current_session, now);
    }

    std::optional<Menu> make_menu() override {
        return needs_input() ? error_menu_.make_menu() : std::nullopt;
    }

    void fill_view(View& view) override {
        if (needs_input()) return;
        const Session* session = get_context().connection.get_session();
        view.watch.emplace();
        if (session == nullptr || !session->is_online() || !session->get_lobby())
            view.watch->connection_notice =
                failure_text_.empty() ? "Connecting…" : failure_text_ + " Trying again…";
        presenter_.fill_view(view, invitation_, site_url_, get_context().get_settings().reduced_motion);
    }

    /// A stray key press must not take the view off a projector.
    bool handle_action(Action action) override { return !needs_input() || action == Action::back; }
    [[nodiscard]] std::vector<ActionButton> list_action_buttons() const override { return {}; }

private:
    [[nodiscard]] bool needs_input() const {
        const Client::Failure* failure = get_context().connection.get_failure();
        return failure != nullptr &&
               (failure->changed_certificate ||
                (failure->refusal && failure->refusal->reason == protocol::Refusal::Reason::password));
    }

    void retry_when_due(Time now) {
        ServerConnection& connection = get_context().connection;
        if (next_attempt_at_ == never) {
            const Client::Failure* failure = connection.get_failure();
            const Session* session = connection.get_session();
            if (session != nullptr)
                failure_text_ = failure != nullptr ? failure->text : *session->get_join_error();
            next_attempt_at_ = now + retry_delay_;
            retry_delay_ = std::min(2 * retry_delay_, max_watch_retry_delay);
        }
        if (now >= next_attempt_at_) join_lobby();
    }

    /// With a new session, since the server closes a nameless connection that watches nothing.
    void join_lobby() {
        next_attempt_at_ = never;
        get_context().connection.discard_session();
        get_context().select_server(address_);
        if (Session* session = get_context().connection.connect())
            session->request_lobby(protocol::JoinLobby{address_.code, true});
    }

    Address address_;
    ConnectionErrorMenu error_menu_;
    WatchPresenter presenter_;
    Invitation invitation_;
    std::string site_url_;
    std::string failure_text_;
    /// `never` while an attempt is in progress or has succeeded.
    Time next_attempt_at_ = Time::min();
    Time retry_delay_ = min_watch_retry_delay;
};

}  // namespace

std::shared_ptr<Screen> make_watch_screen(ScreenContext& context, const Address& address) {
    return std::make_shared<WatchScreen>(context, address);
}

}  // namespace stampede::client
