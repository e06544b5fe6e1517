#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/game/race_broadcaster.hpp"
#include "server/game/race_recorder.hpp"

namespace stampede::server {

/// Runs a lobby's races: seats the members, feeds in their packets, and passes results to the broadcaster and
/// the recorder.
class RaceManager {
public:
    static constexpr Time countdown = 3s;
    static constexpr Time solo_countdown = 2s;
    /// A member who gets ready this long before the start is still entered.
    static constexpr Time late_entry_margin = 700ms;

    /// What an update changed in the lobby's state.
    struct Changes {
        /// Set if the current race was decided.
        std::shared_ptr<const Race> decided_race;
        /// A member who was still running in an earlier race has finished.
        bool has_freed_member = false;
    };

    RaceManager(const LobbyConfig& config, Roster& roster, RaceRecorder& recorder, ShardContext& context)
        : config_(config),
          roster_(roster),
          recorder_(recorder),
          context_(context),
          broadcaster_(roster, context) {}

    /// Begins the countdown. There must be no current race, and at least one member who can start.
    /// `seed` takes precedence over the lobby's settings.
    void start_race(Time now, std::optional<std::uint64_t> seed = {});
    /// Makes `member` a spectator of the current race, unless they are in it or still running in another.
    void attach_spectator(Member& member);
    /// Sends `member` the state of their race, if they have one.
    void resend_state(const Member& member) const;
    /// Seats `member` in the current race if they can start and its entry deadline has not passed.
    void admit_late_entrant(Member& member, Time now);
    void handle_packet(Member& member, const protocol::ClientPacket& packet, Time now);

    /// Call it at `get_next_update_time`.
    [[nodiscard]] Changes update_races(Time now);
    /// Ends every race at its current tick, and records its runs.
    [[nodiscard]] Changes stop_races(Time now);

    [[nodiscard]] Time get_next_update_time() const { return next_update_time_; }
    /// The race that is not yet decided; null between races.
    [[nodiscard]] const Race* get_current_race() const { return current_race_.get(); }
    /// `never` between races.
    [[nodiscard]] Time get_entry_deadline() const;
    [[nodiscard]] bool has_races() const { return !races_.empty(); }
    [[nodiscard]] std::size_t estimate_record_size() const;

private:
    [[nodiscard]] std::vector<Race::Starter> select_starters();
    [[nodiscard]] Race::Setup make_setup(Time now, std::optional<std::uint64_t> seed);
    void report_places(Race& race, Time now, Changes& changes);

    const LobbyConfig& config_;
    Roster& roster_;
    RaceRecorder& recorder_;
    ShardContext& context_;
    RaceBroadcaster broadcaster_;
    /// The current race, and any earlier one whose winner is still running.
    std::vector<std::shared_ptr<Race>> races_;
    std::shared_ptr<Race> current_race_;
    protocol::RaceNumber last_race_number_ = 0;
    Time next_update_time_ = never;
};

}  // namespace stampede::server
