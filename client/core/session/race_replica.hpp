#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "common/protocol/packets.hpp"
#include "common/protocol/replay.hpp"

namespace stampede::client {

/// The client's replica of a race: each runner's server-confirmed state, and a prediction of the local
/// runner. At each confirmation the prediction is rolled back and resimulated with the unconfirmed keys.
class RaceReplica {
public:
    /// Returns the keys for the runner's next tick.
    using NextKeys = std::function<sim::Keys(const sim::Runner&)>;

    RaceReplica(protocol::RaceState state, protocol::MemberId local_member);

    /// Merges a snapshot of the same race, which may be older than updates that were already applied.
    void merge_snapshot(protocol::RaceState state);
    void apply_update(const protocol::ServerPacket& update);
    /// Predicts the local runner through `tick`. Returns whether the keys changed.
    bool play_through(sim::Tick tick, const NextKeys& next_keys);
    /// Sets the acknowledged log position and the unconfirmed keys in `packet`.
    void fill_packet(protocol::ClientPacket& packet) const;

    /// Contains the confirmed runners.
    [[nodiscard]] const protocol::RaceState& get_state() const { return state_; }
    [[nodiscard]] const sim::Course& get_course() const { return course_; }
    /// Empty for a spectator.
    [[nodiscard]] std::optional<std::size_t> get_seat() const { return seat_; }
    /// These three are meaningful only if `get_seat()` has a value.
    [[nodiscard]] const sim::Runner& get_local_runner() const { return local_runner_; }
    [[nodiscard]] const protocol::Entrant& get_local_entrant() const {
        return state_.entrants.at(seat_.value_or(0));
    }
    /// The run from the local keys. It verifies unless it was overruled, or resumed by a restarted client.
    [[nodiscard]] replay::Replay make_local_replay() const;

    /// The local player has a seat, and the end of their run is not yet confirmed.
    [[nodiscard]] bool is_awaiting_input() const { return seat_ && get_local_entrant().runner.is_running(); }
    [[nodiscard]] bool is_over() const;
    /// The number of times that the confirmed keys differed from the local keys.
    [[nodiscard]] int get_overrule_count() const { return overrule_count_; }
    /// The number of checksum mismatches.
    [[nodiscard]] int get_desync_count() const { return desync_count_; }

private:
    void update_local_seat();
    void apply_log_entry(const protocol::LogEntry& entry, sim::Tick horizon);
    void roll_back_local_runner();

    protocol::MemberId local_member_;
    protocol::RaceState state_;
    sim::Course course_;
    bool has_log_gap_ = false;
    bool is_desynced_ = false;
    int desync_count_ = 0;

    std::optional<std::size_t> seat_;
    sim::KeyLog local_keys_;
    sim::Runner local_runner_;
    /// The local runner simulated from `local_keys_` up to its confirmed tick, to detect an overrule.
    sim::Runner predicted_at_confirmed_tick_;
    int overrule_count_ = 0;
};

}  // namespace stampede::client
