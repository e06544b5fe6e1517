#include "client/desktop/sfml/audio_player.hpp"

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include <SFML/Audio.hpp>

#include "client/core/render/synthesiser.hpp"
#include "common/io/platform.hpp"
#include "common/util/time.hpp"

namespace stampede::desktop {
namespace {

/// An open device uses CPU for mixing even when silent, so it is closed after this long without a cue.
constexpr Time device_idle_timeout = 20s;

}  // namespace

/// One sound for each cue. The audio device stays open for this object's lifetime.
class SoundBank {
public:
    SoundBank() {
        for (std::size_t cue = 0; cue < client::sound_cue_count; ++cue) {
            const auto samples = client::synthesise_cue(static_cast<client::SoundCue>(cue));
            sf::SoundBuffer& buffer = buffers_.emplace_back();
#if SFML_VERSION_MAJOR >= 3
            (void)buffer.loadFromSamples(samples.data(), samples.size(), 1, client::sample_rate,
                                         {sf::SoundChannel::Mono});
#else
            buffer.loadFromSamples(samples.data(), samples.size(), 1, client::sample_rate);
#endif
            sounds_.emplace_back(buffer);
        }
    }

    void play_cue(std::size_t cue, int volume) {
        // Perceived loudness is roughly the square root of amplitude.
        sounds_[cue].setVolume(static_cast<float>(volume * volume) / 100);
        sounds_[cue].play();
    }

private:
    std::deque<sf::SoundBuffer> buffers_;
    std::deque<sf::Sound> sounds_;
};

struct AudioPlayer::Impl {
    using Volumes = std::array<int, client::sound_cue_count>;

    void run(const std::stop_token& stop) {
        std::optional<SoundBank> sound_bank;
        while (!stop.stop_requested()) {
            std::unique_lock lock(mutex);
            const bool has_pending =
                condition.wait_for(lock, stop, device_idle_timeout, [this] { return pending != Volumes{}; });
            const Volumes volumes = std::exchange(pending, {});
            lock.unlock();

            if (!has_pending) sound_bank.reset();
            // With no device, the audio libraries write many errors to stderr and then continue silently.
            if (has_pending && !sound_bank)
                platform::run_without_stderr([&sound_bank] { sound_bank.emplace(); });
            for (std::size_t cue = 0; cue < volumes.size(); ++cue) {
                if (volumes.at(cue) > 0) sound_bank->play_cue(cue, volumes.at(cue));
            }
        }
    }

    std::mutex mutex;
    std::condition_variable_any condition;
    /// The requested volume, indexed by cue; 0 if there is no request. Guarded by `mutex`.
    Volumes pending{};
    std::jthread thread{[this](const std::stop_token& stop) { run(stop); }};
};

AudioPlayer::AudioPlayer() : impl_(std::make_unique<Impl>()) {}
AudioPlayer::~AudioPlayer() = default;

void AudioPlayer::play_cue(client::SoundCue cue, int volume) {
    const std::scoped_lock lock(impl_->mutex);
    impl_->pending.at(std::to_underlying(cue)) = volume;
    impl_->condition.notify_one();
}

}  // namespace stampede::desktop
