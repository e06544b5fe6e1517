
#include <format>
#include <utility>

#include "client/core/ui/online_screen.hpp"
#include "client/core/ui/screens.hpp"
#include "common/util/format.hpp"

namespace stampede::client {
namespace {

class RunScreen : public OnlineScreen {
public:
    RunScreen(ScreenContext& context, std::string run_id, std::string name)
        : OnlineScreen(context), run_id_(std::move(run_id)), name_(std::move(name)) {}

private:
    void start_session(Session& session) override {
        session.get_inbox().replay.reset();
        requested_at_login_ = 0;
    }

    void update_session(Session& session) override {
        if (run_) return;
        if (const auto reply = std::exchange(session.get_inbox().replay, std::nullopt)) {
            run_ = reply->and_then([](const protocol::ReplayFile& file) {
                return replay::decode_verified_replay(file.content);
            });
        } else if (std::exchange(requested_at_login_, session.get_login_count()) !=
                   session.get_login_count()) {
            session.send_request(protocol::ReplayQuery{run_id_});
        }
    }

    std::optional<Menu> make_session_menu(Session& /*session*/) override {
        if (!run_) return make_connecting_menu();
        if (!*run_) return Menu{.paragraphs = {run_->error()}, .items = {make_back_button()}};
        const replay::Replay& run = **run_;
        return Menu{.title = name_,
                    .paragraphs = {std::format("{} · {}", format_game(run.course.mode, run.course.difficulty),
                                               format_result({run.course.mode, run.outcome}))},
                    .items = {make_button("Watch the replay",
                                          [this, &run] {
                                              open_screen(make_viewer_screen(get_context(), run, name_));
                                          }),
                              make_button("Race its ghost",
                                          [this] {
                                              open_screen(make_lobby_screen(
                                                  get_context(), protocol::SoloRace{.ghost = run_id_}));
                                          }),
                              make_back_button()}};
    }

    std::string run_id_;
    std::string name_;
    /// The session's login count at the last request, which is repeated after a reconnect.
    int requested_at_login_ = 0;
    std::optional<Result<replay::Replay>> run_;
};

}  // namespace

std::shared_ptr<Screen> make_run_screen(ScreenContext& context, std::string run_id, std::string name) {
    return std::make_shared<RunScreen>(context, std::move(run_id), std::move(name));
}

}  // namespace stampede::client
