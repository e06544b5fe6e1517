#include "server/game/lobby.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "common/util/overloaded.hpp"
#include "common/util/text.hpp"

namespace stampede::server {
namespace {

/// The state lists every member and goes to every member, so a larger lobby publishes it less often.
constexpr Time publish_interval_per_member = 4ms;
constexpr Time start_retry_interval = 1s;

bool has_recorded_run(const Race& race) {
    return std::ranges::any_of(race.get_entrants(), [](const protocol::Entrant& entrant) {
        return entrant.place > 0 && entrant.runner.tick > 0;
    });
}

}  // namespace

Lobby::Lobby(LobbyId id, LobbyConfig config, ShardContext& context)
    : id_(id), config_(std::move(config)), context_(context) {}

void Lobby::handle_enter(const command::Enter& command, Time now) {
    Member* const returning_member = roster_.find_by_key(command.player.key);
    Member& member = returning_member != nullptr ? *returning_member : roster_.add_member(id_);
    roster_.connect_member(member, command, now);
    if (config_.settings.cup && !cup_) open_new_cup(member.player.key, now);

    const bool is_racing = races_.get_current_race() != nullptr;
    if (!is_racing) scheduler_.limit_wait(command.countdown_deadline);
    if (returning_member != nullptr) {
        races_.resend_state(member);
    } else {
        races_.attach_spectator(member);
        const bool is_ready = is_racing || config_.kind == protocol::LobbyKind::quick ||
                              config_.kind == protocol::LobbyKind::solo;
        const Result<> seated =
            command.spectate
                ? Result<>()
                : set_intent(member, is_ready ? protocol::Intent::ready : protocol::Intent::undecided, now);
        // Without the request id, since the join itself succeeded.
        if (!seated) member.send_message(protocol::Refusal{.text = seated.error()});
    }
    handle_state_change(now);
}

void Lobby::handle_disconnect(const PlayerKey& key, Time now) {
    Member* member = roster_.find_by_key(key);
    if (member == nullptr) return;
    roster_.disconnect_member(*member, now);
    handle_state_change(now);
}

void Lobby::handle_request(const command::Request& request, Time now) {
    Member* member = roster_.find_by_key(request.key);
    if (member == nullptr) return;
    const Result<> result = std::visit(
        Overloaded{
            [&](protocol::Leave) {
                remove_member(*member, now);
                return Result<>();
            },
            [&](protocol::Intent intent) { return set_intent(*member, intent, now); },
            [&](const protocol::Configure& change) { return change_settings(*member, change.settings, now); },
            [&](protocol::Kick kick) { return kick_member(*member, kick.member, now); },
            [&](const protocol::SendChat& chat) { return broadcast_chat(*member, chat.text); },
            [&](const protocol::CupCommand& command) { return apply_cup_command(*member, command, now); },
            [](const auto&) { return Result<>(); },
        },
        request.message);
    if (!result) member->send_message(protocol::Refusal{.text = result.error()}, request.request_id);
}

void Lobby::handle_packet(Member& member, const protocol::ClientPacket& packet, Time now) {
    if (!std::exchange(member.has_sent_packet, true)) {
        races_.admit_late_entrant(member, now);
        handle_state_change(now);
    }
    races_.handle_packet(member, packet, now);
}

Result<> Lobby::set_intent(Member& member, protocol::Intent intent, Time now) {
    const bool needs_seat =
        member.intent == protocol::Intent::spectate && intent != protocol::Intent::spectate;
    member.is_barred_from_cup = false;
    if (Result<> allowed = needs_seat && cup_ ? cup_->check_entry(member.player.key) : Result<>(); !allowed) {
        member.is_barred_from_cup = true;
        return allowed;
    }
    if (needs_seat && roster_.count_seated() >= config_.settings.seats)
        return make_error(
            std::format("All {} seats are taken, so you are watching.", config_.settings.seats));
    member.intent = intent;
    races_.attach_spectator(member);
    races_.admit_late_entrant(member, now);
    handle_state_change(now);
    return {};
}

Result<> Lobby::change_settings(const Member& member, const protocol::LobbySettings& settings, Time now) {
    if (member.id != get_host_id()) return make_error("Only the host can change the lobby.");
    if (const int seated_count = roster_.count_seated(); settings.seats < seated_count)
        return make_error(std::format("{} seats are in use; the lobby cannot have fewer.", seated_count));
    if (Result<> changed = change_cup_settings(member, settings, now); !changed) return changed;
    handle_state_change(now);
    return {};
}

Result<> Lobby::kick_member(const Member& member, protocol::MemberId target_id, Time now) {
    if (member.id != get_host_id()) return make_error("Only the host can kick.");
    if (Member* target = roster_.find_by_id(target_id);
        target != nullptr && target != &member && !target->is_viewer())
        eject_member(*target, true, now);
    return {};
}

Result<> Lobby::broadcast_chat(const Member& member, std::string_view text) {
    text = trim_whitespace(text);
    if (!is_sanitised(text) || std::ssize(to_utf32(text)) > max_chat_length)
        return make_error(std::format("A message is plain text of at most {} characters.", max_chat_length));
    if (!text.empty())
        roster_.broadcast_message(protocol::Chat{member.id, member.player.name, std::string(text)});
    return {};
}

void Lobby::remove_member(Member& member, Time now) {
    if (member.seat) member.race->retire_runner(*member.seat);
    roster_.remove_member(member);
    handle_state_change(now);
}

void Lobby::eject_member(Member& member, bool kicked, Time now) {
    context_.events.push(event::MemberEjected{id_, member.player.key, kicked});
    remove_member(member, now);
}

protocol::MemberId Lobby::get_host_id() const {
    if (cup_ && !cup_->is_scheduled()) {
        for (const Member& member : roster_) {
            if (member.player.key == cup_->get_record().organiser) return member.id;
        }
        if (!cup_->is_over()) return 0;
    }
    return config_.kind == protocol::LobbyKind::custom ? roster_.get_first_connected_id() : 0;
}

void Lobby::advance_to(Time now) {
    if (roster_.get_next_expiry() <= now) {
        for (Member* member : roster_.collect_expired_members(now)) eject_member(*member, false, now);
    }
    if (races_.get_next_update_time() <= now) apply_race_changes(races_.update_races(now), now);
    if (cup_ && cup_->get_next_deadline() <= now) handle_state_change(now);
    if (scheduler_.get_start_time() <= now) start_race(now);
    if (next_publish_time_ <= now) publish_state(now);
}

Time Lobby::get_next_deadline() const {
    return std::min({races_.get_next_update_time(), scheduler_.get_start_time(), next_publish_time_,
                     roster_.get_next_expiry(), cup_ ? cup_->get_next_deadline() : never});
}

void Lobby::start_race(Time now) {
    if (!context_.can_start_races()) return scheduler_.set_start_time(now + start_retry_interval);
    if (cup_ && cup_->is_over()) close_cup(now);
    if (cup_) {
        start_cup_race(now);
    } else {
        races_.start_race(now);
    }
    scheduler_.reset();
    handle_state_change(now);
}

void Lobby::apply_race_changes(const RaceManager::Changes& changes, Time now) {
    if (changes.decided_race && config_.kind == protocol::LobbyKind::quick) scheduler_.start_ready_timer(now);
    if (changes.decided_race && cup_) {
        cup_->handle_race_decided(*changes.decided_race);
        // A winner who is still running counts only once the race has a stored run, which a walkover lacks.
        if (!has_recorded_run(*changes.decided_race)) (void)races_.stop_races(now);
        cup_->update(now);
        cup_scheduler_.begin_intermission(*cup_, now);
    }
    if (changes.has_freed_member) {
        // A Survival winner who got ready while running joins a countdown that began without them.
        for (Member& member : roster_) {
            if (!member.can_start() || now > races_.get_entry_deadline()) continue;
            races_.attach_spectator(member);
            races_.admit_late_entrant(member, now);
        }
    }
    if (changes.decided_race || changes.has_freed_member) handle_state_change(now);
}

void Lobby::handle_state_change(Time now) {
    if (cup_) cup_->update(now);
    if (races_.get_current_race() == nullptr)
        cup_ ? schedule_cup_race(now) : scheduler_.schedule_start(roster_, config_, now);
    next_publish_time_ = std::max(now, last_publish_time_ + publish_interval_per_member * roster_.size());
}

void Lobby::publish_state(Time now) {
    next_publish_time_ = never;
    last_publish_time_ = now;
    const Time start_time = scheduler_.get_start_time();
    protocol::LobbyState state{.code = config_.code,
                               .kind = config_.kind,
                               .settings = config_.settings,
                               .host = get_host_id(),
                               .racing = races_.get_current_race() != nullptr,
                               .countdown_at = start_time == never ? std::nullopt : std::optional(start_time),
                               .cup = cup_.transform(&Cup::make_state)};
    for (const Member& member : roster_) {
        if (member.is_viewer()) continue;
        state.members.push_back(
            {member.id, member.player.name, member.intent, member.is_connected(), member.player.appearance});
    }
    roster_.broadcast_message(state);

    if (event::LobbySummary summary = make_summary(); last_summary_ != summary) {
        last_summary_ = summary;
        context_.events.push(std::move(summary));
    }
}

event::LobbySummary Lobby::make_summary() const {
    const protocol::LobbySettings& settings = config_.settings;
    const Race* current_race = races_.get_current_race();
    const int seated_count = roster_.count_seated();
    event::LobbySummary summary{.lobby = id_,
                                .listing = {config_.code, config_.kind, settings.mode, settings.difficulty,
                                            seated_count, settings.seats, current_race != nullptr},
                                .listed = settings.listed,
                                .spectator_count = roster_.count_players() - seated_count,
                                .entry_deadline = races_.get_entry_deadline()};
    if (config_.kind != protocol::LobbyKind::quick) return summary;
    for (const Member& member : roster_) {
        if (member.intent == protocol::Intent::ready && member.is_connected() && !member.is_running())
            summary.waiting_players.push_back(member.player.key);
        if (member.seat && member.race.get() == current_race) ++summary.starter_count;
    }
    return summary;
}

}  // namespace stampede::server
