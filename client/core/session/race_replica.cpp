#include "client/core/session/race_replica.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace stampede::client {
namespace {

void advance_with_held_keys(sim::Runner& runner, sim::Tick last_tick, const sim::Course& course) {
    while (runner.is_running() && runner.tick < last_tick) sim::step_runner(runner, runner.body.keys, course);
}

}  // namespace

RaceReplica::RaceReplica(protocol::RaceState state, protocol::MemberId local_member)
    : local_member_(local_member), state_(std::move(state)), course_(state_.course) {
    update_local_seat();
}

void RaceReplica::update_local_seat() {
    const auto local_entrant = std::ranges::find(state_.entrants, local_member_, &protocol::Entrant::member);
    if (local_entrant == state_.entrants.end()) {
        seat_.reset();
        return;
    }
    // A restarted client resumes from the server's confirmed state.
    if (!seat_) predicted_at_confirmed_tick_ = local_entrant->runner;
    seat_ = static_cast<std::size_t>(local_entrant - state_.entrants.begin());
    roll_back_local_runner();
}

void RaceReplica::merge_snapshot(protocol::RaceState state) {
    // Until the start, players are appended or replace fillers, so a snapshot that lacks one is stale.
    if (state.entrants.size() < state_.entrants.size()) return;
    for (std::size_t seat = 0; seat < state_.entrants.size(); ++seat) {
        const protocol::Entrant& current = state_.entrants[seat];
        protocol::Entrant& received = state.entrants[seat];
        if (received.member < current.member) return;
        if (received.name.empty()) {
            received.name = current.name;
            received.appearance = current.appearance;
        }
        received.place = std::max(received.place, current.place);
        // Reverting to an older state would visibly undo a rival's crash.
        const bool is_older = received.runner.is_running() &&
                              (current.runner.tick > received.runner.tick || !current.runner.is_running());
        if (is_older && !is_desynced_) received.runner = current.runner;
    }
    if (!is_desynced_) state.log_position = std::max(state.log_position, state_.log_position);
    state_ = std::move(state);
    has_log_gap_ = is_desynced_ = false;
    update_local_seat();
}

void RaceReplica::apply_log_entry(const protocol::LogEntry& entry, sim::Tick horizon) {
    sim::Runner& runner = state_.entrants[entry.seat].runner;
    const sim::Tick tick = horizon - entry.age;
    if (entry.ended) {
        advance_with_held_keys(runner, tick, course_);
        if (runner.is_running()) runner.status = sim::Status::stopped;
    } else if (runner.tick < tick) {
        advance_with_held_keys(runner, tick - 1, course_);
        sim::step_runner(runner, entry.keys, course_);
    }
}

void RaceReplica::apply_update(const protocol::ServerPacket& update) {
    if (update.race != state_.race || update.lags.size() != state_.entrants.size()) return;
    if (update.log_position > state_.log_position) {
        has_log_gap_ = true;
        return;
    }
    const std::size_t applied_count = state_.log_position - update.log_position;
    if (applied_count > update.log.size()) return;

    const sim::Tick horizon = protocol::compute_horizon(update.time, state_.start);
    for (const protocol::LogEntry& entry : std::span(update.log).subspan(applied_count))
        apply_log_entry(entry, horizon);
    state_.log_position += static_cast<std::uint32_t>(update.log.size() - applied_count);

    // A reordered update describes an earlier state, so its checksum does not apply to this one.
    bool is_stale = false;
    for (std::size_t seat = 0; seat < update.lags.size(); ++seat) {
        sim::Runner& runner = state_.entrants[seat].runner;
        const auto& lag = update.lags[seat];
        if (!lag) continue;
        is_stale = is_stale || runner.tick > horizon - *lag || state_.entrants[seat].place != 0 ||
                   runner.status == sim::Status::stopped;
        advance_with_held_keys(runner, horizon - *lag, course_);
    }
    if (update.checksum && !is_stale &&
        *update.checksum != protocol::compute_race_checksum(state_.entrants) &&
        !std::exchange(is_desynced_, true)) {
        ++desync_count_;
    }
    if (seat_) roll_back_local_runner();
}

void RaceReplica::roll_back_local_runner() {
    const sim::Runner& confirmed = get_local_entrant().runner;
    local_keys_.append({}, confirmed.tick - local_keys_.get_length());
    sim::replay_keys(predicted_at_confirmed_tick_, local_keys_, confirmed.tick, course_);
    if (predicted_at_confirmed_tick_.tick <= confirmed.tick &&
        predicted_at_confirmed_tick_.key_digest != confirmed.key_digest)
        ++overrule_count_;
    predicted_at_confirmed_tick_ = confirmed;
    local_runner_ = confirmed;
    sim::replay_keys(local_runner_, local_keys_, local_keys_.get_length(), course_);
}

bool RaceReplica::play_through(sim::Tick tick, const NextKeys& next_keys) {
    const std::size_t changes = local_keys_.get_changes().size();
    while (seat_ && local_runner_.is_running() && local_runner_.tick < tick) {
        const sim::Keys keys = next_keys(local_runner_);
        local_keys_.append(keys);
        sim::step_runner(local_runner_, keys, course_);
    }
    return local_keys_.get_changes().size() != changes;
}

void RaceReplica::fill_packet(protocol::ClientPacket& packet) const {
    packet.race = state_.race;
    packet.members = protocol::count_members(state_.entrants);
    packet.log_position = state_.log_position;
    packet.requests_state = has_log_gap_ || is_desynced_;
    if (!is_awaiting_input()) return;
    // The oldest unconfirmed keys go first: a server that has stalled still requires them.
    packet.after_tick = get_local_entrant().runner.tick;
    packet.keys = local_keys_.get_slice(packet.after_tick, protocol::max_input_ticks);
}

replay::Replay RaceReplica::make_local_replay() const {
    replay::Replay replay{.course = state_.course, .outcome = sim::make_outcome(local_runner_, course_)};
    for (sim::Tick tick = 1; tick <= local_runner_.tick; ++tick) replay.keys.append(local_keys_.at(tick));
    return replay;
}

bool RaceReplica::is_over() const {
    return std::ranges::none_of(state_.entrants,
                                [](const protocol::Entrant& entrant) { return entrant.place == 0; });
}

}  // namespace stampede::client
