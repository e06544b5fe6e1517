#include "client/core/session/bot.hpp"

namespace stampede::client {

KeySource Bot::make_key_source() {
    return [this](const sim::Runner& runner, const sim::Course& course, Time /*tick_end*/) {
        if (runner.tick == 0) autopilot_ = {sim::PlayStyle::from_skill(config_.skill), config_.seed++};
        return runner.tick < config_.max_input_ticks ? autopilot_.choose_keys(runner, course) : sim::Keys{};
    };
}

bool Bot::is_done() const {
    if (cup_progress_ == CupProgress::over) return !run_;
    return report_count_ >= config_.race_count &&
           (!config_.completes_cup || cup_progress_ == CupProgress::none);
}

std::optional<Bot::Report> Bot::update(Session& session, Time now) {
    if (const auto& lobby = session.get_lobby(); lobby && lobby->cup && !lobby->cup->is_over()) {
        cup_progress_ = CupProgress::open;
    } else if (lobby && cup_progress_ == CupProgress::open) {
        cup_progress_ = CupProgress::over;
    }
    const auto& race = session.get_race();
    // A run that ended before this process started is not reported. Nor is a run in a retained seat, until
    // the session has accepted that lobby.
    if (!run_ && session.get_lobby() && race && race->get_seat() &&
        std::exchange(last_entered_race_, race) != race && (race->is_awaiting_input() || report_count_ > 0))
        run_ = {race};
    if (!run_) {
        // `Intent::ready` is sent once per run and login, since a delayed duplicate would enter the bot for
        // the following race. If it was refused because no seat was free, it is repeated at the next race.
        std::vector<std::string>& refusals = session.get_inbox().notices;
        if (race != nullptr &&
            std::exchange(spectated_race_, race->get_state().race) != race->get_state().race &&
            !std::exchange(refusals, {}).empty())
            last_ready_request_ = {};
        const auto* local_member = session.get_local_member();
        const ReadyRequestKey request_key{report_count_, session.get_login_count()};
        if (!is_done() && local_member != nullptr && session.is_online() &&
            local_member->intent != protocol::Intent::ready &&
            std::exchange(last_ready_request_, request_key) != request_key) {
            session.send_request(protocol::Intent::ready);
        }
        return std::nullopt;
    }

    const RaceReplica& replica = *run_->race;
    if (replica.is_awaiting_input() && session.get_link())
        run_->udp_down = session.get_link()->is_udp_down(now);
    const auto& saved = session.get_saved_run();
    if (!saved || saved->race != replica.get_state().race || replica.get_local_entrant().place == 0)
        return std::nullopt;

    Report report{saved->run_id,
                  replica.get_state().course,
                  sim::make_outcome(replica.get_local_runner(), replica.get_course()),
                  replica.get_local_entrant().place,
                  run_->udp_down,
                  replica.get_overrule_count() > 0};
    run_.reset();
    ++report_count_;
    return report;
}

}  // namespace stampede::client
