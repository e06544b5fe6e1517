// Converts runner state to View data and sound cues, for solo races, online races and replays.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/core/profile/scores.hpp"
#include "client/core/session/rival_predictor.hpp"
#include "client/core/ui/view.hpp"

namespace stampede::client {

struct DisplayedRunner {
    InterpolatedPose pose;
    std::size_t seat = 0;
    std::string name;
    /// If empty, the focused runner keeps the appearance that the view has, and a rival gets one by its seat.
    std::optional<art::Appearance> appearance;
};

/// Sets `view.scene`, the score and the standings, with the viewport on `runners[focused_index]`.
void fill_race_view(View& view, std::span<const DisplayedRunner> runners, std::size_t focused_index,
                    const sim::Course& course, bool reduced_motion);

/// Sets `hud.best_result` and `hud.recent_results` from `record`.
void fill_record_hud(Hud& hud, const Scores::Record& record, sim::Mode mode);

/// The pose at `tick_fraction`, from 0 to 1, of the runner's next tick, assuming `keys` for that tick.
InterpolatedPose extrapolate_pose(const sim::Runner& runner, sim::Keys keys, double tick_fraction,
                                  const sim::Course& course);

/// Appends to `cues` the events between two states of one runner. Appends nothing unless `after` is later.
void append_sound_cues(std::vector<SoundCue>& cues, const sim::Runner& before, const sim::Runner& after,
                       const sim::Course& course);

}  // namespace stampede::client
