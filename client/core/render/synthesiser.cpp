#include "client/core/render/synthesiser.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/sim/random.hpp"

namespace stampede::client {
namespace {

struct Note {
    double start_hz = 0;
    double end_hz = 0;
    double seconds = 0;
    /// From 0, a pure tone, to 1, white noise.
    double noise_fraction = 0;
};

std::vector<Note> get_cue_notes(SoundCue cue) {
    switch (cue) {
        case SoundCue::jump: return {{380, 720, 0.09}};
        case SoundCue::crash: return {{190, 55, 0.28, 0.55}};
        case SoundCue::points: return {{988, 988, 0.07}, {1319, 1319, 0.2}};
        case SoundCue::countdown: return {{523, 523, 0.14}};
        case SoundCue::go: return {{1047, 1047, 0.35}};
        case SoundCue::finish: return {{523, 523, 0.1}, {659, 659, 0.1}, {784, 784, 0.1}, {1047, 1047, 0.4}};
        case SoundCue::boost_gain: return {{660, 880, 0.05}, {990, 1480, 0.13, 0.1}};
        case SoundCue::boost_full: return {{880, 880, 0.04}, {1320, 1320, 0.04}, {1760, 1980, 0.14, 0.1}};
        case SoundCue::boost_loss: return {{440, 330, 0.06}, {311, 196, 0.14, 0.15}};
        case SoundCue::place_gain: return {{784, 784, 0.05}, {1175, 1175, 0.1}};
        case SoundCue::place_loss: return {{392, 392, 0.05}, {294, 294, 0.1}};
        case SoundCue::photo_finish: return {{2400, 1800, 0.03, 0.9}, {1500, 900, 0.07, 0.9}};
    }
    return {};
}

}  // namespace

std::vector<std::int16_t> synthesise_cue(SoundCue cue) {
    constexpr double amplitude = 9'000;
    constexpr double attack_samples = 120;
    std::vector<std::int16_t> samples;
    sim::Random noise(1);
    for (const Note& note : get_cue_notes(cue)) {
        const auto sample_count = static_cast<int>(note.seconds * sample_rate);
        double phase = 0;
        for (int index = 0; index < sample_count; ++index) {
            const double progress = static_cast<double>(index) / sample_count;
            phase += 2 * std::numbers::pi * std::lerp(note.start_hz, note.end_hz, progress) / sample_rate;
            // A square wave, band-limited to the fifth harmonic.
            const double tone = std::sin(phase) + std::sin(3 * phase) / 3 + std::sin(5 * phase) / 5;
            const double wave =
                std::lerp(tone, noise.draw_between(-1000, 1000) / 1000.0, note.noise_fraction);
            // The envelope starts and ends at 0, which avoids clicks.
            samples.push_back(static_cast<std::int16_t>(
                amplitude * wave * std::min(index / attack_samples, 1.0) * (1 - progress * progress)));
        }
    }
    return samples;
}

}  // namespace stampede::client
