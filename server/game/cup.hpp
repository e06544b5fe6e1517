#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/util/result.hpp"
#include "server/game/roster.hpp"
#include "server/model/cup.hpp"

namespace stampede::server {

/// A lobby's cup: its list of races, who may race, and the organiser's commands. It counts no points. It
/// saves its record, and gets back the table that the database computes from the stored runs.
class Cup {
public:
    /// How long a cup that has begun waits with too few racers before it is abandoned.
    static constexpr Time abandon_timeout = 60s;
    /// The same for a cup that is resumed, or opened by a schedule.
    static constexpr Time arrival_timeout = 5min;
    /// After this long without the organiser, the member who has been present longest takes over.
    static constexpr Time organiser_timeout = 5min;
    /// Older voided races are dropped from the list.
    static constexpr int max_voided_races = 40;
    /// Including removed racers.
    static constexpr std::size_t max_entrants = 256;

    /// `record` is new, or was stored by an earlier lobby. `roster` and `context` must outlive the cup.
    Cup(CupRecord record, LobbyId lobby, Roster& roster, ShardContext& context, Time now);

    /// Applies the entry rules to the roster, updates the status, and saves the record if it has changed.
    /// Call it after any change to the lobby, and at `get_next_deadline`.
    void update(Time now);
    [[nodiscard]] Time get_next_deadline() const;

    /// Applies a command of the organiser. `start` and `restart` are for the lobby, and do nothing here.
    [[nodiscard]] Result<> apply_command(const protocol::CupCommand& command);
    /// Refuses a change of format or length once the cup has begun.
    [[nodiscard]] Result<> change_settings(const protocol::LobbySettings& settings);
    /// Returns whether `table` differs from the previous one.
    bool handle_table(CupTable table);
    void handle_race_start(const Race& race);
    /// Adds `race`, whose runs must have been recorded, if it is the one that the cup started.
    void handle_race_decided(const Race& race);

    /// An error says why the player with `key` can only watch.
    [[nodiscard]] Result<> check_entry(const PlayerKey& key) const;
    /// An error says why the members who are present cannot hold the next race.
    [[nodiscard]] Result<> check_racer_count() const;
    /// Whether a racer of the previous race may still race, and is not in the lobby.
    [[nodiscard]] bool has_absent_racer() const;
    /// Nothing if the lobby's settings decide the seed.
    [[nodiscard]] std::optional<std::uint64_t> get_next_seed() const;

    [[nodiscard]] const CupRecord& get_record() const { return record_; }
    [[nodiscard]] const protocol::CupSettings& get_settings() const { return *record_.settings.cup; }
    [[nodiscard]] bool has_begun() const { return race_ != nullptr || !record_.races.empty(); }
    [[nodiscard]] bool is_scheduled() const { return record_.organiser.empty(); }
    [[nodiscard]] bool is_over() const {
        return record_.status == CupStatus::finished || record_.status == CupStatus::cancelled;
    }
    /// Whether the table includes every change to the results.
    [[nodiscard]] bool is_table_current() const {
        return !has_new_results_ && table_.revision >= results_revision_;
    }
    /// Whether the race in progress has been voided, so that the lobby must stop it.
    [[nodiscard]] bool must_stop_race() const { return race_ != nullptr && is_race_voided_; }
    [[nodiscard]] protocol::CupState make_state() const;

private:
    [[nodiscard]] Result<> set_locked(bool is_locked);
    [[nodiscard]] Result<> void_race(int number);
    [[nodiscard]] Result<> remove_racer(std::string_view name);
    [[nodiscard]] Result<> hand_over(std::string_view name);

    void apply_entry_rules();
    void update_status(Time now);
    void update_organiser(Time now);
    void save_record(Time now);

    CupRecord::Entrant& ensure_entrant(const PlayerKey& key);
    [[nodiscard]] int count_completed_races() const;
    [[nodiscard]] int count_survivors() const;
    [[nodiscard]] int get_min_racers() const;
    [[nodiscard]] bool is_decided() const;
    /// The races left in a knockout, including the one that `racer_count` racers start next.
    [[nodiscard]] int count_remaining_rounds(int racer_count) const;
    [[nodiscard]] int compute_advance_count(int racer_count) const;

    LobbyId lobby_;
    Roster& roster_;
    ShardContext& context_;
    CupRecord record_;
    CupRecord saved_record_;
    Time saved_at_{};
    CupTable table_;
    /// The revision of the last saved change that can affect the table, and whether one is not saved yet.
    std::int64_t results_revision_ = 0;
    bool has_new_results_ = true;

    /// The cup's race in progress.
    const Race* race_ = nullptr;
    bool is_race_voided_ = false;
    std::vector<PlayerKey> previous_racers_;
    bool has_had_players_ = false;
    Time abandon_at_ = never;
    Time takeover_at_ = never;
};

}  // namespace stampede::server
