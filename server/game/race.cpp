#include "server/game/race.hpp"

#include <algorithm>
#include <utility>

#include "common/util/assert.hpp"
#include "server/game/prefetch.hpp"

namespace stampede::server {
namespace {

/// A run's record with its level change and framing, and one change of keys with a margin for later ones.
constexpr std::size_t record_bytes_per_run = 512;
constexpr std::size_t record_bytes_per_key_change = 4;

}  // namespace

Race::Race(Setup setup, std::vector<Starter> starters, const DeadlineClock& deadline_clock)
    : setup_(std::move(setup)),
      deadline_clock_(deadline_clock),
      course_(setup_.course),
      unplaced_count_(starters.size()) {
    for (Starter& starter : starters) {
        entrants_.push_back(std::move(starter.entrant));
        seats_.push_back({std::move(starter.key), std::move(starter.script)});
    }
}

std::optional<Race::Seat> Race::admit_racer(Starter starter, int max_seats) {
    const auto filler = std::ranges::find(entrants_, protocol::EntrantKind::filler, &protocol::Entrant::kind);
    auto seat = static_cast<Seat>(filler - entrants_.begin());
    if (std::ssize(entrants_) < max_seats) {
        seat = entrants_.size();
        entrants_.emplace_back();
        seats_.emplace_back();
        ++unplaced_count_;
    }
    if (seat == entrants_.size()) return std::nullopt;
    entrants_[seat] = std::move(starter.entrant);
    seats_[seat] = {std::move(starter.key)};
    return seat;
}

void Race::prefetch_runner(Seat seat) const {
    prefetch_object(entrants_[seat]);
    prefetch_object(seats_[seat]);
}

void Race::prefetch_runners() const {
    for (Seat seat = 0; seat < seats_.size(); ++seat) prefetch_runner(seat);
}

void Race::run_tick(Seat seat, sim::Keys keys) {
    sim::Runner& runner = entrants_[seat].runner;
    STAMPEDE_ASSERT(runner.is_running() && seats_[seat].keys.get_length() == runner.tick);
    if (keys != runner.body.keys)
        log_.push_back({runner.tick + 1, static_cast<std::uint8_t>(seat), false, keys});
    seats_[seat].keys.append(keys);
    sim::step_runner(runner, keys, course_);
    if (runner.time_ms > 0)
        last_tick_ = std::min(last_tick_, runner.tick + course_.get_rule_set().cutoff_ticks);
    // A ghost repeats a stored run, so the cut-off of this race does not apply to it.
    if (runner.is_running() && runner.tick >= last_tick_ &&
        entrants_[seat].kind != protocol::EntrantKind::ghost)
        runner.status = sim::Status::stopped;
    if (!runner.is_running()) log_end(seat);
}

void Race::log_end(Seat seat) {
    log_.push_back({entrants_[seat].runner.tick, static_cast<std::uint8_t>(seat), true});
}

void Race::run_script(Seat seat, sim::Tick end_tick) {
    const sim::Runner& runner = entrants_[seat].runner;
    auto* autopilot = std::get_if<sim::Autopilot>(&seats_[seat].script);
    const auto* recording = std::get_if<sim::KeyLog>(&seats_[seat].script);
    while (runner.is_running() && runner.tick < end_tick) {
        if (autopilot != nullptr) {
            run_tick(seat, autopilot->choose_keys(runner, course_));
        } else if (runner.tick < recording->get_length()) {
            run_tick(seat, recording->at(runner.tick + 1));
        } else {
            retire_runner(seat);
        }
    }
}

void Race::run_overdue_ticks(Seat seat, Time now) {
    const sim::Runner& runner = entrants_[seat].runner;
    const sim::Tick due_tick =
        to_ticks(deadline_clock_.get_time(now) - setup_.start) - protocol::input_window_ticks;
    if (!runner.is_running() || runner.tick >= due_tick) return;
    if (!std::exchange(seats_[seat].is_overdue, true)) ++late_input_count_;
    while (runner.is_running() && runner.tick < due_tick) run_tick(seat, {});
}

void Race::handle_keys(Seat seat, sim::Tick after_tick, const sim::KeyLog& keys, Time now) {
    // First, so that the input window does not depend on the phase of the lobby's updates.
    run_overdue_ticks(seat, now);
    const sim::Runner& runner = entrants_[seat].runner;
    if (after_tick > runner.tick) return;
    const sim::Tick end_tick =
        std::min(after_tick + keys.get_length(), protocol::compute_horizon(now, setup_.start));
    while (runner.is_running() && runner.tick < end_tick) {
        run_tick(seat, keys.at(runner.tick + 1 - after_tick));
        seats_[seat].is_overdue = false;
    }
}

void Race::advance_to(Time now) {
    const sim::Tick tick = to_ticks(now - setup_.start);
    bool is_any_player_running = false;
    for (Seat seat = 0; seat < seats_.size(); ++seat) {
        if (seats_[seat].is_scripted()) {
            run_script(seat, tick);
        } else {
            run_overdue_ticks(seat, now);
            is_any_player_running = is_any_player_running || entrants_[seat].runner.is_running();
        }
    }
    if (is_any_player_running) {
        finalise_places();
    } else {
        stop_race();
    }
}

void Race::finish_scripted_runners() {
    const auto is_running = [](const protocol::Entrant& entrant) { return entrant.runner.is_running(); };
    // In slices, so that the first finisher sets the cut-off before anyone passes it.
    for (sim::Tick end_tick = 0; std::ranges::any_of(entrants_, is_running);) {
        end_tick += course_.get_rule_set().cutoff_ticks;
        for (Seat seat = 0; seat < seats_.size(); ++seat) run_script(seat, end_tick);
    }
}

void Race::retire_runner(Seat seat) {
    if (!entrants_[seat].runner.is_running()) return;
    entrants_[seat].runner.status = sim::Status::stopped;
    log_end(seat);
}

void Race::stop_race() {
    was_interrupted_ = std::ranges::any_of(entrants_, [](const protocol::Entrant& entrant) {
        return entrant.member != 0 && entrant.runner.is_running();
    });
    // A race that nobody began stores nothing.
    const bool has_begun = std::ranges::any_of(
        entrants_, [](const protocol::Entrant& entrant) { return entrant.runner.tick > 0; });
    for (Seat seat = 0; seat < seats_.size(); ++seat) {
        if (!has_begun || !seats_[seat].is_scripted()) retire_runner(seat);
    }
    finish_scripted_runners();
    finalise_places();
}

bool Race::is_place_final(const sim::Runner& runner) const {
    return std::ranges::all_of(entrants_, [&](const protocol::Entrant& rival) {
        if (!rival.runner.is_running() || sim::is_ahead_of(rival.runner, runner, course_.get_mode()))
            return true;
        return runner.time_ms > 0 && rival.runner.tick >= runner.tick;
    });
}

void Race::finalise_places() {
    for (Seat seat = 0; seat < entrants_.size(); ++seat) {
        protocol::Entrant& entrant = entrants_[seat];
        if (entrant.place != 0 || entrant.runner.is_running() || !is_place_final(entrant.runner)) continue;
        entrant.place =
            1 + static_cast<int>(std::ranges::count_if(entrants_, [&](const protocol::Entrant& rival) {
                return sim::is_ahead_of(rival.runner, entrant.runner, course_.get_mode());
            }));
        placed_seats_.push_back(seat);
        --unplaced_count_;
    }
}

std::vector<Race::Seat> Race::take_placed_seats() {
    return std::exchange(placed_seats_, {});
}

std::uint64_t Race::take_late_inputs() {
    return std::exchange(late_input_count_, 0);
}

bool Race::is_decided() const {
    return is_over() ||
           (course_.get_mode() == sim::Mode::survival && entrants_.size() > 1 && unplaced_count_ == 1);
}

std::size_t Race::estimate_record_size() const {
    return record_bytes_per_run * entrants_.size() + record_bytes_per_key_change * log_.size();
}

RunRecord Race::make_record(Seat seat, std::string run_id) const {
    const protocol::Entrant& entrant = entrants_[seat];
    return {.id = std::move(run_id),
            .race_id = setup_.id,
            .seeding = setup_.seeding,
            .kind = entrant.kind,
            .key = seats_[seat].key,
            // A ghost's name would outlive its owner's renaming or erasure.
            .name = entrant.kind == protocol::EntrantKind::ghost ? "Ghost" : entrant.name,
            .place = entrant.place,
            .replay = {.course = setup_.course,
                       .keys = seats_[seat].keys,
                       .outcome = sim::make_outcome(entrant.runner, course_)},
            .source_run_id = entrant.kind == protocol::EntrantKind::ghost ? setup_.ghost_run_id : "",
            .leader_key = find_leader_key()};
}

PlayerKey Race::find_leader_key() const {
    if (is_over() || !is_decided()) return {};
    return seats_[static_cast<Seat>(std::ranges::find(entrants_, 0, &protocol::Entrant::place) -
                                    entrants_.begin())]
        .key;
}

protocol::RaceState Race::make_state(Time send_interval) const {
    return {setup_.number, setup_.course, setup_.start, entrants_, static_cast<std::uint32_t>(log_.size()),
            send_interval};
}

protocol::ServerPacket Race::make_update(Time now, bool with_checksum) const {
    protocol::ServerPacket update{.time = now};
    const sim::Tick horizon = protocol::compute_horizon(now, setup_.start);
    if (horizon < 0) return update;
    update.race = setup_.number;
    update.lags.reserve(entrants_.size());
    for (const protocol::Entrant& entrant : entrants_) {
        const sim::Runner& runner = entrant.runner;
        update.lags.push_back(runner.is_running() ? std::optional(horizon - runner.tick) : std::nullopt);
    }
    if (with_checksum) update.checksum = protocol::compute_race_checksum(entrants_);
    return update;
}

void Race::fill_log(protocol::ServerPacket& update, std::uint32_t position) const {
    if (update.race == 0) return;
    const sim::Tick horizon = protocol::compute_horizon(update.time, setup_.start);
    const std::size_t count =
        std::min(log_.size() - std::min<std::size_t>(position, log_.size()), protocol::max_log_entries);
    update.log_position = static_cast<std::uint32_t>(log_.size() - count);
    update.log.clear();
    for (const LogRecord& entry : std::span(log_).last(count)) {
        update.log.push_back({entry.seat, entry.ended, entry.keys, horizon - entry.tick});
    }
}

}  // namespace stampede::server
