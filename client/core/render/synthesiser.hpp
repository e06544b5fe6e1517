#pragma once

#include <cstdint>
#include <vector>

#include "client/core/ui/view.hpp"

namespace stampede::client {

inline constexpr unsigned sample_rate = 44'100;

/// Returns mono PCM samples at `sample_rate` Hz.
std::vector<std::int16_t> synthesise_cue(SoundCue cue);

}  // namespace stampede::client
