#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/core/session/keyboard.hpp"
#include "client/core/session/race_replica.hpp"
#include "client/core/ui/race_view.hpp"

namespace stampede::client {

/// The entrant's name, with the suffix " [bot]" or " [ghost]" where it applies.
std::string format_entrant_label(const protocol::Entrant& entrant);

/// `label` without the suffix that `format_entrant_label` may have added.
std::string_view remove_label_suffix(std::string_view label);

/// `art::assign_appearances` for a range of race entrants or lobby members.
template <typename Players>
std::vector<art::Appearance> get_appearances(const Players& players) {
    std::vector<std::optional<art::Appearance>> choices;
    choices.reserve(players.size());
    for (const auto& player : players) choices.push_back(player.appearance);
    return art::assign_appearances(choices);
}

/// Produces the View data and sound cues of one online race, and chooses which runner has the focus.
class RacePresenter {
public:
    explicit RacePresenter(std::shared_ptr<RaceReplica> race) : race_(std::move(race)) {}

    /// Updates the displayed poses and appends to `cues`. `race_time` is relative to the start, so it is
    /// negative during the countdown.
    void update(Time race_time, Time now, const Keyboard& keyboard, std::vector<SoundCue>& cues);
    void fill_view(View& view, bool reduced_motion) const;
    /// Moves the focus `step` seats at a time, to the next runner that is still running.
    void cycle_focus(int step);

    [[nodiscard]] const std::shared_ptr<RaceReplica>& get_race() const { return race_; }
    /// Whether the local player has a seat and its run has not ended.
    [[nodiscard]] bool is_steering() const {
        return race_->get_seat() && race_->get_local_runner().is_running();
    }
    /// Whether the local runner was running within the last 1.2 s, or 3 s after a photo finish, and so keeps
    /// the focus.
    [[nodiscard]] bool is_holding_focus() const;

private:
    [[nodiscard]] std::size_t find_leader_seat() const;

    std::shared_ptr<RaceReplica> race_;
    std::vector<RivalPredictor> rivals_;
    std::vector<DisplayedRunner> runners_;
    std::optional<std::size_t> focused_seat_;
    std::optional<PhotoFinish> photo_finish_;
    sim::Runner previous_own_runner_;
    /// Otherwise a spectator follows the leader.
    bool is_focus_chosen_ = false;
    Time race_time_ = -1h;
    /// The last `race_time` at which the local runner was running.
    Time last_running_time_ = -2h;
};

}  // namespace stampede::client
