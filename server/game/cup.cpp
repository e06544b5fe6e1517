#include "server/game/cup.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <format>
#include <utility>

#include "common/util/assert.hpp"
#include "common/util/text.hpp"

namespace stampede::server {
namespace {

int count_players(const Race& race) {
    return static_cast<int>(std::ranges::count_if(
        race.get_entrants(), [](const protocol::Entrant& entrant) { return entrant.member != 0; }));
}

bool is_same_name(std::string_view name, std::string_view typed_name) {
    return fold_case(name) == fold_case(parse_player_name(typed_name).value_or(""));
}

Member* find_player_by_name(Roster& roster, std::string_view name) {
    const auto found = std::ranges::find_if(roster, [name](const Member& member) {
        return !member.is_viewer() && is_same_name(member.player.name, name);
    });
    return found == roster.end() ? nullptr : &*found;
}

}  // namespace

Cup::Cup(CupRecord record, LobbyId lobby, Roster& roster, ShardContext& context, Time now)
    : lobby_(lobby), roster_(roster), context_(context), record_(std::move(record)) {
    STAMPEDE_ASSERT(record_.settings.cup.has_value());
    // The upper half counts the lobbies that have hosted the cup. So this one's records replace any that the
    // last one still has queued for the database.
    constexpr std::int64_t revisions_per_lobby = 1LL << 32;
    record_.revision = (record_.revision / revisions_per_lobby + 1) * revisions_per_lobby;
    record_.status = CupStatus::open;
    abandon_at_ = now + arrival_timeout;
    for (const CupRecord::Entrant& entrant : record_.entrants) previous_racers_.push_back(entrant.key);
}

void Cup::update(Time now) {
    update_status(now);
    apply_entry_rules();
    update_organiser(now);
    save_record(now);
}

Time Cup::get_next_deadline() const {
    if (record_.status != CupStatus::open) return takeover_at_;
    return std::min({takeover_at_, abandon_at_, saved_at_ + cup_heartbeat_interval});
}

void Cup::update_status(Time now) {
    if (record_.status == CupStatus::cancelled) return;
    const bool has_players = roster_.count_players() > 0;
    has_had_players_ = has_had_players_ || has_players;
    const bool awaits_organiser = record_.is_paused || (!has_begun() && !is_scheduled());
    CupStatus status = CupStatus::open;
    // A result is final: a later removal corrects the table, and only voiding a race reopens the cup.
    if (record_.status == CupStatus::finished || is_decided()) {
        status = CupStatus::finished;
    } else if (has_had_players_ && !has_players && !is_scheduled()) {
        status = CupStatus::abandoned;
        abandon_at_ = never;
    } else if (race_ != nullptr || awaits_organiser || check_racer_count()) {
        abandon_at_ = never;
    } else {
        if (abandon_at_ == never) abandon_at_ = now + abandon_timeout;
        // A standing lobby goes back to single races.
        if (abandon_at_ <= now) status = is_scheduled() ? CupStatus::cancelled : CupStatus::abandoned;
    }
    has_new_results_ |= std::exchange(record_.status, status) != status;
}

void Cup::apply_entry_rules() {
    for (Member& member : roster_) {
        if (member.intent != protocol::Intent::spectate && !check_entry(member.player.key)) {
            member.intent = protocol::Intent::spectate;
            member.is_barred_from_cup = true;
        }
    }
    // After a voided round, an unlocked entry list or the end of the cup.
    for (Member& member : roster_) {
        if (member.is_barred_from_cup && roster_.count_seated() < record_.settings.seats &&
            check_entry(member.player.key)) {
            member.intent = protocol::Intent::undecided;
            member.is_barred_from_cup = false;
        }
    }
}

void Cup::update_organiser(Time now) {
    const Member* organiser = roster_.find_by_key(record_.organiser);
    const Member* successor = roster_.find_by_id(roster_.get_first_connected_id());
    if (is_scheduled() || is_over() || organiser != nullptr || successor == nullptr) {
        takeover_at_ = never;
    } else if (takeover_at_ == never) {
        takeover_at_ = now + organiser_timeout;
    } else if (takeover_at_ <= now) {
        record_.organiser = successor->player.key;
        takeover_at_ = never;
    }
}

void Cup::save_record(Time now) {
    const bool needs_heartbeat =
        record_.status == CupStatus::open && saved_at_ + cup_heartbeat_interval <= now;
    if (record_ == saved_record_ && !needs_heartbeat && !has_new_results_) return;
    ++record_.revision;
    if (std::exchange(has_new_results_, false)) results_revision_ = record_.revision;
    saved_record_ = record_;
    saved_at_ = now;
    context_.events.push(event::RecordProduced{.lobby = lobby_, .record = record_});
}

bool Cup::handle_table(CupTable table) {
    if (table.cup_id != record_.id || table.revision < table_.revision) return false;
    const bool was_current = is_table_current();
    const bool has_same_rows = table.rows == table_.rows;
    table_ = std::move(table);
    return !has_same_rows || was_current != is_table_current();
}

void Cup::handle_race_start(const Race& race) {
    race_ = &race;
    is_race_voided_ = false;
}

void Cup::handle_race_decided(const Race& race) {
    if (&race != std::exchange(race_, nullptr)) return;
    CupRecord::Race added{.race_id = race.get_setup().id};
    std::vector<PlayerKey> racers;
    bool has_result = false;
    for (Race::Seat seat = 0; seat < race.get_entrants().size(); ++seat) {
        const protocol::Entrant& entrant = race.get_entrants()[seat];
        if (entrant.member == 0 || entrant.runner.tick == 0) continue;
        racers.push_back(race.get_player_key(seat));
        has_result = has_result || entrant.runner.status != sim::Status::stopped ||
                     entrant.runner.tick >= race.get_last_tick();
    }
    if (racers.empty()) return;
    const auto racer_count = static_cast<int>(racers.size());
    // A race is run again if the server stopped it, if everyone left it, or if too few began it.
    added.is_voided = is_race_voided_ || race.was_interrupted() || !has_result ||
                      racer_count < std::min(get_min_racers(), protocol::min_cup_racers);
    if (get_settings().is_knockout()) added.advance_count = compute_advance_count(racer_count);
    for (const PlayerKey& key : racers) ensure_entrant(key);
    previous_racers_ = std::move(racers);
    record_.races.push_back(std::move(added));
    if (std::ssize(record_.races) - count_completed_races() > max_voided_races)
        record_.races.erase(std::ranges::find(record_.races, true, &CupRecord::Race::is_voided));
    has_new_results_ = true;
}

Result<> Cup::apply_command(const protocol::CupCommand& command) {
    using enum protocol::CupCommand::Action;
    if (record_.status == CupStatus::cancelled && command.action != hand_over)
        return make_error("The cup is over. Open a new one to race again.");
    switch (command.action) {
        case pause:
        case resume: record_.is_paused = command.action == pause; break;
        case lock:
        case unlock: return set_locked(command.action == lock);
        case void_race: return this->void_race(command.race);
        case remove_racer: return this->remove_racer(command.name);
        case hand_over: return this->hand_over(command.name);
        case cancel:
            if (is_over()) return make_error("The cup is finished already.");
            record_.status = CupStatus::cancelled;
            is_race_voided_ = has_new_results_ = true;
            break;
        case start:
        case restart: break;
    }
    return {};
}

Result<> Cup::change_settings(const protocol::LobbySettings& settings) {
    if (has_begun() && (!settings.cup || settings.cup->format != get_settings().format ||
                        settings.cup->races != get_settings().races))
        return make_error("The cup has begun, so its format and number of races are fixed. End it first.");
    if (settings.cup) {
        record_.settings = settings;
    } else {
        record_.status = CupStatus::cancelled;
    }
    return {};
}

Result<> Cup::set_locked(bool is_locked) {
    if (std::exchange(record_.is_locked, is_locked) == is_locked || !is_locked) return {};
    for (const Member& member : roster_) {
        if (member.intent != protocol::Intent::spectate) ensure_entrant(member.player.key);
    }
    return {};
}

Result<> Cup::void_race(int number) {
    const int completed_count = count_completed_races();
    if (race_ != nullptr && (number == 0 || number == completed_count + 1)) {
        is_race_voided_ = true;
        return {};
    }
    if (completed_count == 0) return make_error("No race has counted yet, so there is none to void.");
    if (number == 0) number = completed_count;
    if (number < 1 || number > completed_count)
        return make_error(std::format("There is no race {}: choose 1 to {}.", number, completed_count));
    if (get_settings().is_knockout() && (number < completed_count || race_ != nullptr))
        return make_error("Each round of a knockout depends on the one before. Void the later rounds first.");
    for (CupRecord::Race& race : record_.races) {
        if (!race.is_voided && --number == 0) race.is_voided = true;
    }
    record_.status = CupStatus::open;
    abandon_at_ = never;
    has_new_results_ = true;
    return {};
}

Result<> Cup::remove_racer(std::string_view name) {
    const Member* member = find_player_by_name(roster_, name);
    const auto row = std::ranges::find_if(table_.rows, [name](const CupTable::Row& candidate) {
        return is_same_name(candidate.standing.name, name);
    });
    if (member == nullptr && row == table_.rows.end())
        return make_error(std::format("Nobody in this cup is called '{}'.", sanitise_text(name)));
    if (record_.entrants.size() >= max_entrants)
        return make_error(std::format("A cup lists at most {} racers, removed ones included.", max_entrants));
    ensure_entrant(member != nullptr ? member->player.key : row->key).is_removed = true;
    has_new_results_ = true;
    return {};
}

Result<> Cup::hand_over(std::string_view name) {
    const Member* member = find_player_by_name(roster_, name);
    if (member == nullptr)
        return make_error(std::format("Nobody in this lobby is called '{}'.", sanitise_text(name)));
    record_.organiser = member->player.key;
    return {};
}

CupRecord::Entrant& Cup::ensure_entrant(const PlayerKey& key) {
    const auto found = std::ranges::find(record_.entrants, key, &CupRecord::Entrant::key);
    return found != record_.entrants.end() ? *found : record_.entrants.emplace_back(key);
}

Result<> Cup::check_entry(const PlayerKey& key) const {
    if (is_over()) return {};
    const auto entrant = std::ranges::find(record_.entrants, key, &CupRecord::Entrant::key);
    const bool is_after_first_round = get_settings().is_knockout() && count_completed_races() > 0;
    if (entrant == record_.entrants.end()) {
        if (record_.is_locked) return make_error("The cup's entry list is locked, so you are watching.");
        if (is_after_first_round) return make_error("The knockout has begun, so you are watching.");
        if (std::ranges::count(record_.entrants, false, &CupRecord::Entrant::is_removed) >=
            protocol::max_seats)
            return make_error(
                std::format("The cup has its {} racers, so you are watching.", protocol::max_seats));
        return {};
    }
    if (entrant->is_removed)
        return make_error("The organiser has removed you from the cup, so you are watching.");
    if (!is_after_first_round || (table_.rows.empty() && !is_table_current())) return {};
    const auto row = std::ranges::find(table_.rows, key, &CupTable::Row::key);
    if (row == table_.rows.end() || row->standing.eliminated)
        return make_error("You are out of the knockout, so you are watching.");
    return {};
}

int Cup::get_min_racers() const {
    if (count_completed_races() == 0) return get_settings().get_min_racers();
    // A racer whose rivals have all left wins a knockout by walkover.
    return get_settings().is_knockout() ? 1 : protocol::min_cup_racers;
}

Result<> Cup::check_racer_count() const {
    const auto count = static_cast<int>(std::ranges::count_if(roster_, [this](const Member& member) {
        return member.is_present_racer() && check_entry(member.player.key);
    }));
    if (count_completed_races() == 0) return protocol::validate_racer_count(get_settings(), count);
    if (count >= get_min_racers()) return {};
    return make_error(
        std::format("Too few racers are here: {}, and the next race needs {}.", count, get_min_racers()));
}

bool Cup::has_absent_racer() const {
    return std::ranges::any_of(previous_racers_, [this](const PlayerKey& key) {
        return roster_.find_by_key(key) == nullptr && check_entry(key);
    });
}

std::optional<std::uint64_t> Cup::get_next_seed() const {
    const std::vector<std::uint64_t>& seeds = get_settings().seeds;
    if (seeds.empty()) return std::nullopt;
    return seeds[static_cast<std::size_t>(count_completed_races()) % seeds.size()];
}

int Cup::count_completed_races() const {
    return static_cast<int>(std::ranges::count(record_.races, false, &CupRecord::Race::is_voided));
}

int Cup::count_survivors() const {
    return static_cast<int>(std::ranges::count_if(
        table_.rows, [](const CupTable::Row& row) { return !row.standing.eliminated; }));
}

bool Cup::is_decided() const {
    const int completed_count = count_completed_races();
    if (!get_settings().is_knockout())
        return completed_count >= get_settings().races.value_or(protocol::default_cup_races);
    const bool has_final = std::ranges::any_of(record_.races, [](const CupRecord::Race& race) {
        return !race.is_voided && race.advance_count == 1;
    });
    return has_final ||
           (completed_count > 0 && race_ == nullptr && is_table_current() && count_survivors() <= 1);
}

int Cup::count_remaining_rounds(int racer_count) const {
    const int completed_count = count_completed_races();
    const int max_round_count = std::max(racer_count - 1, 1);
    const int round_count = get_settings().races ? *get_settings().races - completed_count
                                                 : std::bit_width(static_cast<unsigned>(max_round_count));
    return std::max(std::min({round_count, max_round_count, protocol::max_cup_races - completed_count}), 1);
}

int Cup::compute_advance_count(int racer_count) const {
    const int round_count = count_remaining_rounds(racer_count);
    if (round_count == 1) return 1;
    // Each round keeps the same fraction of its field, and leaves enough racers for the later ones.
    const auto count = std::lround(std::pow(racer_count, 1 - 1.0 / round_count));
    return std::clamp(static_cast<int>(count), round_count, racer_count - 1);
}

protocol::CupState Cup::make_state() const {
    using Phase = protocol::CupState::Phase;
    protocol::CupState state{.id = record_.id,
                             .completed_races = count_completed_races(),
                             .total_races = get_settings().races.value_or(protocol::default_cup_races),
                             .locked = record_.is_locked,
                             .paused = record_.is_paused,
                             .saving = !is_table_current()};
    state.phase = state.completed_races > 0 ? Phase::running : Phase::entry;
    // The end is announced only with the final table.
    if (record_.status != CupStatus::open && !state.saving)
        state.phase = record_.status == CupStatus::finished ? Phase::finished : Phase::unfinished;
    if (get_settings().is_knockout() && record_.status == CupStatus::finished) {
        state.total_races = state.completed_races;
    } else if (get_settings().is_knockout()) {
        const int expected_count = state.completed_races > 0 ? count_survivors() : roster_.count_seated();
        const int racer_count =
            race_ != nullptr ? count_players(*race_) : std::max(expected_count, get_min_racers());
        state.total_races =
            std::min(state.completed_races + count_remaining_rounds(racer_count), protocol::max_cup_races);
        state.advance_count = compute_advance_count(racer_count);
    }
    for (const CupTable::Row& row : table_.rows) state.standings.push_back(row.standing);
    return state;
}

}  // namespace stampede::server
