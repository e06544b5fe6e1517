// The complete output of the App for one frame. A front end draws it and holds no game logic.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/core/ui/coaching_view.hpp"
#include "client/core/ui/menu_model.hpp"
#include "client/core/ui/watch_view.hpp"
#include "common/art/appearance.hpp"
#include "common/art/sprites.hpp"

namespace stampede::client {

/// Coordinates are in world pixels.
struct RunnerView {
    double x = 0;
    double height = 0;
    art::Sprite pose = art::Sprite::stand;
    /// Determines a rival's lane.
    std::size_t seat = 0;
    std::string name;
    art::Appearance appearance;
    /// The boost level, up to `Scene::max_boost`.
    int boost = 0;
    int crash_count = 0;
    /// The landings on a boost pad so far.
    int pad_landing_count = 0;
    /// The compression of a landing, from 0 to 1.
    double squash = 0;

    bool operator==(const RunnerView&) const = default;
};

/// The stretch of ground on which a landing gains a boost level, in world pixels.
struct BoostPad {
    sim::Pixels left = 0;
    sim::Pixels right = 0;

    bool operator==(const BoostPad&) const = default;
};

/// A burst of particles.
struct Effect {
    enum class Kind : std::uint8_t { dust, boost_gain, boost_loss, crash, confetti };

    Kind kind = Kind::dust;
    /// The focused runner's position when it began.
    double x = 0;
    double height = 0;
    /// The elapsed fraction of its duration, from 0 to 1.
    double age = 0;

    bool operator==(const Effect&) const = default;
};

/// A short-lived message about an event of the race.
struct Callout {
    std::string text;
    bool is_gain = false;
    /// The elapsed fraction of its duration, from 0 to 1. It stays 0 with reduced motion.
    double age = 0;

    bool operator==(const Callout&) const = default;
};

struct Scene {
    /// The local or spectated runner. The viewport ends `sim::view_distance` pixels ahead of it.
    RunnerView focused_runner;
    /// Ordered by place. Includes rivals outside the viewport.
    std::vector<RunnerView> rivals;
    std::vector<sim::Obstacle> obstacles;
    std::optional<sim::Pixels> finish_x;
    sim::Tick tick = 0;
    /// From 0 by day to 1 at night, which falls only where there is no finish line.
    double darkness = 0;
    /// Disables parallax, particles and every other decorative motion.
    bool reduced_motion = false;
    /// The scene is the backdrop of a menu, and its rivals are decoration.
    bool is_idle = false;
    /// 0 if the rules have no boost.
    int max_boost = 0;
    std::vector<BoostPad> boost_pads;
    /// How long a crash stops a runner; 0 if it ends the run.
    sim::Tick stun_ticks = 0;
    std::vector<Effect> effects;

    bool operator==(const Scene&) const = default;
};

struct Standing {
    int place = 0;
    std::size_t seat = 0;
    std::string name;
    /// The gap to the leader, or a result.
    std::string gap;
    /// The fraction of the race completed, from 0 to 1.
    double progress = 0;
    bool is_focused = false;
    art::Appearance appearance;

    bool operator==(const Standing&) const = default;
};

/// Two runners at the instant at which the first of them reaches the finish line.
struct PhotoFinish {
    art::Appearance ahead;
    art::Appearance behind;
    /// The distance between them, in world pixels.
    double gap = 0;
    /// For example, "Ada beats Bo" and "0.012 s".
    std::string verdict;
    std::string margin;

    bool operator==(const PhotoFinish&) const = default;
};

struct Hud {
    /// Empty during the off phase of a blink.
    std::string score;
    std::string best_result;
    /// Newest first; the first has the prefix "LAST ".
    std::vector<std::string> recent_results;
    /// Ordered by place, with exactly one entry focused. Empty if there is only one runner.
    std::vector<Standing> standings;
    /// Ping and transport, or a replay's time and speed.
    std::string status;
    /// Large text; limited to printable ASCII.
    std::string banner;
    std::string caption;
    std::vector<std::string> chat;
    /// Only in an offline run.
    std::optional<Pace> pace;
    /// Only in a replay: the positions of its crashes on the timeline, from 0 to 1.
    std::vector<double> crash_marks;
    /// Only in a replay: the playback position, from 0 to 1, and the keys held at that tick.
    std::optional<double> playback_progress;
    std::optional<sim::Keys> keys;
    /// The latest change of boost, or the cost of a crash.
    std::optional<Callout> run_callout;
    /// The latest change of place.
    std::optional<Callout> place_callout;
    std::optional<PhotoFinish> photo_finish;

    bool operator==(const Hud&) const = default;
};

struct View {
    Scene scene;
    Hud hud;
    std::optional<MenuModel> menu;
    /// If set, the frame is the live view of a lobby.
    std::optional<WatchView> watch;
    /// The top three standings of a finished race; otherwise empty.
    std::vector<Standing> podium;
    /// Displayed above the menu, instead of a banner or a podium.
    std::optional<GapChart> gap_chart;
    /// Describes the active key bindings.
    std::string hint;
    std::string notice;
    /// The front end should draw at its full frame rate.
    bool is_animating = false;
    /// The remaining fractions of the transitions to a new scene and to a new menu; 0 when there is none.
    double scene_transition = 0;
    double menu_transition = 0;

    bool operator==(const View&) const = default;
};

enum class SoundCue : std::uint8_t {
    jump,
    crash,
    points,
    countdown,
    go,
    finish,
    boost_gain,
    boost_full,
    boost_loss,
    place_gain,
    place_loss,
    photo_finish
};
inline constexpr std::size_t sound_cue_count = static_cast<std::size_t>(SoundCue::photo_finish) + 1;

}  // namespace stampede::client
