#pragma once

#include <memory>

#include "client/core/ui/view.hpp"

namespace stampede::desktop {

/// Plays sound cues on a dedicated thread, so that a slow or missing audio device never delays a frame.
class AudioPlayer {
public:
    AudioPlayer();
    ~AudioPlayer();

    /// `volume` is from 0 to 100.
    void play_cue(client::SoundCue cue, int volume);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace stampede::desktop
