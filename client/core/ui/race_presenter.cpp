#include "client/core/ui/race_presenter.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "client/core/ui/menu.hpp"
#include "client/core/ui/photo_finish.hpp"

namespace stampede::client {
namespace {

constexpr Time focus_hold_duration = 1200ms;
constexpr Time photo_finish_hold_duration = 3s;
constexpr Time go_banner_duration = 600ms;
/// Indexed by `protocol::EntrantKind`.
constexpr auto label_suffixes = std::to_array<std::string_view>({"", " [bot]", " [bot]", " [ghost]"});

/// The seconds until the start, rounded up; 0 or negative after it.
std::int64_t get_countdown_seconds(Time race_time) {
    return std::chrono::ceil<std::chrono::seconds>(-race_time).count();
}

/// The lead in world pixels at which a spectator's camera moves to a new leader, so that it does not flicker.
constexpr double min_camera_lead = 60;

}  // namespace

std::string format_entrant_label(const protocol::Entrant& entrant) {
    return entrant.name + std::string(label_suffixes.at(std::to_underlying(entrant.kind)));
}

std::string_view remove_label_suffix(std::string_view label) {
    for (const std::string_view suffix : label_suffixes) {
        if (!suffix.empty() && label.ends_with(suffix)) return label.substr(0, label.size() - suffix.size());
    }
    return label;
}

bool RacePresenter::is_holding_focus() const {
    return race_time_ - last_running_time_ <
           (photo_finish_ ? photo_finish_hold_duration : focus_hold_duration);
}

void RacePresenter::update(Time race_time, Time now, const Keyboard& keyboard, std::vector<SoundCue>& cues) {
    const std::int64_t countdown_seconds = get_countdown_seconds(race_time);
    if (countdown_seconds < get_countdown_seconds(race_time_) && countdown_seconds >= 0 &&
        countdown_seconds <= 3)
        cues.push_back(countdown_seconds == 0 ? SoundCue::go : SoundCue::countdown);
    race_time_ = race_time;
    if (is_steering()) last_running_time_ = race_time;

    const sim::Course& course = race_->get_course();
    const auto& entrants = race_->get_state().entrants;
    const double current_tick = std::max(to_seconds(race_time) * sim::ticks_per_second, 0.0);
    if (race_->get_seat())
        append_sound_cues(cues, std::exchange(previous_own_runner_, race_->get_local_runner()),
                          race_->get_local_runner(), course);
    // When the last human finishes, the server simulates its bots to the end at once. That jump is not
    // displayed.
    const bool are_rivals_frozen = race_->is_over() && runners_.size() == entrants.size();
    const std::vector<art::Appearance> appearances = get_appearances(entrants);
    rivals_.resize(entrants.size());
    runners_.resize(entrants.size());
    for (std::size_t seat = 0; seat < entrants.size(); ++seat) {
        DisplayedRunner& displayed = runners_[seat];
        displayed.seat = seat;
        displayed.appearance = appearances[seat];
        displayed.name = format_entrant_label(entrants[seat]);
        if (seat == race_->get_seat()) {
            const sim::Runner& local_runner = race_->get_local_runner();
            displayed.pose =
                current_tick > 0
                    ? extrapolate_pose(local_runner, keyboard.peek_keys(local_runner, now),
                                       std::clamp(current_tick - local_runner.tick, 0.0, 1.0), course)
                    : InterpolatedPose{};
        } else if (!are_rivals_frozen) {
            displayed.pose = rivals_[seat].update_pose(entrants[seat].runner, current_tick, course);
        }
    }

    if (race_->get_seat() && !is_steering() && is_holding_focus()) {
        const bool had_photo_finish = photo_finish_.has_value();
        photo_finish_ = find_photo_finish(entrants, *race_->get_seat(), course);
        if (photo_finish_ && !had_photo_finish) cues.push_back(SoundCue::photo_finish);
    }

    if (race_->get_seat() && (is_steering() || is_holding_focus() || race_->is_over())) {
        focused_seat_ = race_->get_seat();
    } else if (!focused_seat_ || *focused_seat_ >= runners_.size() ||
               !runners_[*focused_seat_].pose.runner.is_running()) {
        focused_seat_ = find_leader_seat();
        is_focus_chosen_ = false;
    } else if (const std::size_t leader_seat = find_leader_seat();
               !is_focus_chosen_ &&
               runners_[leader_seat].pose.x > runners_[*focused_seat_].pose.x + min_camera_lead) {
        focused_seat_ = leader_seat;
    }
}

std::size_t RacePresenter::find_leader_seat() const {
    const auto get_sort_key = [](const DisplayedRunner& displayed) {
        return std::pair(displayed.pose.runner.is_running(), displayed.pose.x);
    };
    return std::ranges::max(runners_, {}, get_sort_key).seat;
}

void RacePresenter::cycle_focus(int step) {
    if (!focused_seat_) return;
    is_focus_chosen_ = true;
    for (std::size_t attempt = 0; attempt < runners_.size(); ++attempt) {
        focused_seat_ = cycle_value(*focused_seat_, step, runners_.size());
        if (runners_[*focused_seat_].pose.runner.is_running()) return;
    }
}

void RacePresenter::fill_view(View& view, bool reduced_motion) const {
    if (!focused_seat_) return;
    fill_race_view(view, runners_, *focused_seat_, race_->get_course(), reduced_motion);
    if (race_time_ < 0s) {
        view.hud.banner = std::to_string(std::min<std::int64_t>(get_countdown_seconds(race_time_), 3));
    } else if (race_time_ < go_banner_duration) {
        view.hud.banner = "GO";
    } else if (is_holding_focus() && photo_finish_) {
        view.hud.photo_finish = photo_finish_;
    } else if (is_holding_focus() && !is_steering()) {
        view.hud.banner = race_->get_local_runner().status == sim::Status::finished ? "FINISH" : "OUT";
    }
}

}  // namespace stampede::client
