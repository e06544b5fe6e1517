#include "client/core/ui/watch_presenter.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "client/core/ui/cup_format.hpp"
#include "client/core/ui/lobby_format.hpp"
#include "common/util/format.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

using WatchTone = WatchView::Row::Tone;

constexpr Time watch_page_duration = 4s;
/// The rows stay at their previous places for the first half of it.
constexpr Time movement_duration = 2s;
constexpr std::size_t podium_size = 3;

/// What a screen reader says. It leaves out whatever changes several times a second.
std::string format_watch_summary(const WatchView& watch) {
    if (!watch.connection_notice.empty()) return watch.connection_notice;
    std::vector<std::string> parts;
    for (const WatchView::Row& row : watch.rows) {
        if (watch.stage == WatchView::Stage::race) break;
        parts.push_back(row.place == 0
                            ? row.name
                            : std::format("{} {} {}", format_ordinal(row.place), row.name, row.value));
    }
    return std::format("{}. {}", watch.title, join_text(parts, ", "));
}

}  // namespace

void WatchPresenter::update(const Session& session, Time now) {
    now_ = now;
    server_time_ = session.get_server_time(now);
    const auto& lobby = session.get_lobby();
    if (!lobby) return;
    if (lobby_ && lobby_->cup && lobby->cup && lobby_->cup->standings != lobby->cup->standings)
        standings_changed_at_ = now;
    lobby_ = lobby;

    const auto& race = session.get_race();
    if (race && server_time_) {
        if (!race_presenter_ || race_presenter_->get_race() != race) race_presenter_.emplace(race);
        std::vector<SoundCue> ignored_cues;
        race_presenter_->update(*server_time_ - race->get_state().start, now, keyboard_, ignored_cues);
    }
    std::erase_if(appearances_, [&lobby](const auto& entry) {
        return !lobby->cup ||
               !std::ranges::contains(lobby->cup->standings, entry.first, &protocol::CupStanding::name);
    });
    // Without the spectators, so that each racer already has the colour that the race will assign.
    auto racers = lobby->members;
    std::erase_if(racers, [](const auto& member) { return member.intent == protocol::Intent::spectate; });
    for (const auto& [member, appearance] : std::views::zip(racers, get_appearances(racers)))
        appearances_.try_emplace(member.name, appearance);
    if (!race) return;
    const auto& entrants = race->get_state().entrants;
    for (const auto& [entrant, appearance] : std::views::zip(entrants, get_appearances(entrants)))
        appearances_[entrant.name] = appearance;
}

art::Appearance WatchPresenter::get_appearance(const std::string& name) const {
    const auto found = appearances_.find(name);
    return found == appearances_.end() ? art::Appearance{} : found->second;
}

void WatchPresenter::fill_view(View& view, const Invitation& invitation, const std::string& site_url,
                               bool reduced_motion) const {
    WatchView& watch = view.watch ? *view.watch : view.watch.emplace();
    if (lobby_) {
        const auto& cup = lobby_->cup;
        watch.title = cup ? format_cup_title(*lobby_) : format_lobby_title(*lobby_);
        watch.status =
            cup ? format_cup_status(*lobby_, server_time_) : format_start_status(*lobby_, server_time_);
        watch.lobby_code = lobby_->code;
        watch.link = invitation;
        if (lobby_->racing && race_presenter_ && !race_presenter_->get_race()->is_over()) {
            fill_race(view, reduced_motion);
        } else if (cup && !cup->standings.empty()) {
            fill_standings(view, reduced_motion);
            if (cup->is_over()) watch.link->url = format_cup_url(site_url, *cup);
        } else if (!cup && race_presenter_) {
            watch.stage = WatchView::Stage::results;
            watch.rows = make_result_rows();
        } else {
            fill_entry(watch);
        }
        watch.page_counter = static_cast<int>(now_ / watch_page_duration);
    }
    view.hud.caption = format_watch_summary(watch);
}

void WatchPresenter::fill_entry(WatchView& watch) const {
    if (lobby_->cup) watch.title = format_lobby_title(*lobby_);
    for (const auto& member : lobby_->members) {
        if (member.intent == protocol::Intent::spectate) continue;
        const WatchTone tone = member.intent == protocol::Intent::ready ? WatchTone::good : WatchTone::normal;
        watch.rows.push_back({.name = member.name,
                              .appearance = get_appearance(member.name),
                              .tone = member.connected ? tone : WatchTone::out});
    }
}

void WatchPresenter::fill_race(View& view, bool reduced_motion) const {
    WatchView& watch = *view.watch;
    watch.stage = WatchView::Stage::race;
    if (!lobby_->cup) watch.status.clear();
    race_presenter_->fill_view(view, reduced_motion);
    view.is_animating = true;
    if (view.scene.rivals.size() > max_scene_rivals) view.scene.rivals.resize(max_scene_rivals);
    // In their seats' order, so that a change of place does not move a runner to another lane.
    std::ranges::sort(view.scene.rivals, {}, &RunnerView::seat);

    const auto& entrants = race_presenter_->get_race()->get_state().entrants;
    const int advance_count = lobby_->cup ? lobby_->cup->advance_count : 0;
    int player_count = 0;
    int player_place = 0;
    int previous_place = 0;
    for (const Standing& standing : view.hud.standings) {
        const protocol::Entrant& entrant = entrants.at(standing.seat);
        const bool is_player = entrant.member != 0;
        if (is_player) {
            ++player_count;
            if (std::exchange(previous_place, standing.place) != standing.place) player_place = player_count;
        }
        WatchTone tone = entrant.runner.is_running() ? WatchTone::normal : WatchTone::out;
        if (entrant.runner.status == sim::Status::finished) tone = WatchTone::good;
        if (is_player && advance_count > 1 && player_place > advance_count) tone = WatchTone::at_risk;
        watch.rows.push_back({.place = standing.place,
                              .name = is_player ? entrant.name : standing.name,
                              .appearance = standing.appearance,
                              .value = standing.gap,
                              .progress = standing.progress,
                              .tone = tone});
    }
}

std::vector<WatchView::Row> WatchPresenter::make_result_rows() const {
    std::vector<WatchView::Row> rows;
    const RaceReplica& race = *race_presenter_->get_race();
    for (const protocol::Entrant& entrant : race.get_state().entrants) {
        if (lobby_->cup && entrant.member == 0) continue;
        rows.push_back({.place = get_displayed_place(entrant),
                        .name = entrant.member != 0 ? entrant.name : format_entrant_label(entrant),
                        .appearance = get_appearance(entrant.name),
                        .value = format_entrant_result(entrant, race.get_course())});
    }
    std::ranges::stable_sort(rows, {}, &WatchView::Row::place);
    return rows;
}

void WatchPresenter::fill_standings(View& view, bool reduced_motion) const {
    WatchView& watch = *view.watch;
    const protocol::CupState& cup = *lobby_->cup;
    const bool is_knockout = lobby_->settings.cup->is_knockout();
    const bool is_finished = cup.phase == protocol::CupState::Phase::finished;
    watch.stage = is_finished ? WatchView::Stage::podium : WatchView::Stage::results;
    std::vector<WatchView::Row> results;
    if (race_presenter_) results = make_result_rows();
    for (const protocol::CupStanding& standing : cup.standings) {
        WatchView::Row row{.place = standing.rank,
                           .name = standing.name,
                           .appearance = get_appearance(standing.name),
                           .place_change = is_finished ? 0 : get_rank_change(standing)};
        if (!is_knockout) {
            row.value = std::to_string(standing.points);
            if (!is_finished && standing.last_points > 0) row.gain = std::format("+{}", standing.last_points);
        } else if (!is_finished) {
            row.value = standing.eliminated ? "out" : "";
            row.tone = standing.last_place != 0 ? WatchTone::at_risk : WatchTone::out;
            if (!standing.eliminated) row.tone = WatchTone::good;
        }
        if (is_finished && view.podium.size() < podium_size)
            view.podium.push_back({.place = row.place, .name = row.name, .appearance = row.appearance});
        if (standing.last_place != 0) {
            const auto result = std::ranges::find(results, standing.name, &WatchView::Row::name);
            watch.race_winners.push_back({.place = standing.last_place,
                                          .name = row.name,
                                          .appearance = row.appearance,
                                          .value = result == results.end() ? "" : result->value});
        }
        watch.rows.push_back(std::move(row));
    }
    std::ranges::stable_sort(watch.race_winners, {}, &WatchView::Row::place);
    watch.race_winners.resize(std::min(watch.race_winners.size(), podium_size));
    if (reduced_motion) return;
    const double elapsed_fraction = to_seconds(now_ - standings_changed_at_) / to_seconds(movement_duration);
    watch.movement = std::clamp(2 - 2 * elapsed_fraction, 0.0, 1.0);
}

}  // namespace stampede::client
