// The members of Lobby that connect it to its cup.
#include <utility>

#include "server/game/lobby.hpp"

namespace stampede::server {

void Lobby::open_cup(CupRecord record, Time now) {
    config_.settings = record.settings;
    cup_.emplace(std::move(record), id_, roster_, context_, now);
    cup_scheduler_ = CupScheduler(*cup_, now);
    scheduler_.reset();
}

void Lobby::open_new_cup(const PlayerKey& organiser, Time now) {
    // Readiness for an earlier cup or race must not start this one.
    for (Member& member : roster_) {
        if (member.intent == protocol::Intent::ready && !organiser.empty())
            member.intent = protocol::Intent::undecided;
    }
    open_cup({.id = generate_id(context_.random),
              .code = config_.code,
              .settings = config_.settings,
              .organiser = organiser},
             now);
}

void Lobby::close_cup(Time now) {
    cup_->update(now);
    cup_.reset();
    config_.settings.cup.reset();
    scheduler_.reset();
}

void Lobby::handle_scheduled_cup(const protocol::CupSettings& settings, Time now) {
    if (cup_ && !cup_->is_over()) return;
    config_.settings.cup = settings;
    open_new_cup({}, now);
    handle_state_change(now);
}

void Lobby::handle_resumed_cup(CupRecord record, Time now) {
    if (cup_) return;
    // A standing lobby's settings are the host's options, which may have changed since.
    if (config_.kind == protocol::LobbyKind::standing) {
        config_.settings.cup = record.settings.cup;
        record.settings = config_.settings;
    }
    open_cup(std::move(record), now);
    handle_state_change(now);
}

void Lobby::handle_cup_table(CupTable table, Time now) {
    if (cup_ && cup_->handle_table(std::move(table))) handle_state_change(now);
}

Result<> Lobby::change_cup_settings(const Member& host, const protocol::LobbySettings& settings, Time now) {
    if (settings.cup) {
        if (Result<> valid = protocol::validate_cup_settings(*settings.cup, settings.seats); !valid)
            return valid;
    }
    const bool has_open_cup = cup_ && !cup_->is_over();
    if (has_open_cup) {
        if (Result<> changed = cup_->change_settings(settings); !changed) return changed;
    }
    config_.settings = settings;
    if (settings.cup && !has_open_cup) open_new_cup(host.player.key, now);
    if (!settings.cup && cup_) close_cup(now);
    return {};
}

Result<> Lobby::apply_cup_command(const Member& member, const protocol::CupCommand& command, Time now) {
    using Action = protocol::CupCommand::Action;
    if (!cup_) return make_error("This lobby has no cup.");
    if (member.id != get_host_id()) return make_error("Only the cup's organiser can do that.");
    if (command.action == Action::restart) {
        if (!cup_->is_over()) return make_error("The cup is not over. End it first.");
        open_new_cup(member.player.key, now);
    } else if (command.action == Action::start) {
        if (cup_->is_over()) return make_error("The cup is over. Open a new one to race again.");
        if (races_.get_current_race() != nullptr) return make_error("A race is on already.");
        if (Result<> enough = cup_->check_racer_count(); !enough) return enough;
        cup_scheduler_.request_start();
    } else {
        // The fallback host of a finished cup can open a new one, and cannot alter this one.
        if (member.player.key != cup_->get_record().organiser)
            return make_error("Only the cup's organiser can do that.");
        if (Result<> applied = cup_->apply_command(command); !applied) return applied;
        if (cup_->must_stop_race()) stop_races(now);
        if (command.action == Action::void_race) cup_scheduler_.begin_intermission(*cup_, now);
    }
    handle_state_change(now);
    return {};
}

void Lobby::schedule_cup_race(Time now) {
    if (!cup_->is_scheduled() || !cup_->is_over())
        return scheduler_.set_start_time(cup_scheduler_.compute_start_time(*cup_, roster_, now));
    // A standing lobby shows the final table, and then goes back to single races.
    scheduler_.schedule_start(roster_, config_, now);
    scheduler_.set_start_time(std::max(scheduler_.get_start_time(), cup_scheduler_.get_earliest_start()));
}

void Lobby::start_cup_race(Time now) {
    // A Survival winner's run ends here, so that they are in this race too.
    (void)races_.stop_races(now);
    for (Member& member : roster_) {
        if (member.is_present_racer()) member.intent = protocol::Intent::ready;
    }
    races_.start_race(now, cup_->get_next_seed());
    cup_->handle_race_start(*races_.get_current_race());
}

}  // namespace stampede::server
