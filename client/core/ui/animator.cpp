#include "client/core/ui/animator.hpp"

#include <algorithm>
#include <format>
#include <string>
#include <utility>

#include "client/core/ui/race_presenter.hpp"
#include "common/util/format.hpp"

namespace stampede::client {
namespace {

constexpr Time scene_transition_duration = 400ms;
constexpr Time menu_transition_duration = 150ms;
constexpr Time squash_duration = 140ms;
constexpr Time callout_duration = 1100ms;
/// A new place must last this long, so that runners who are level do not cause a stream of callouts.
constexpr Time place_debounce_duration = 300ms;
/// Places mean little until the first obstacle.
constexpr sim::Tick first_place_callout_tick = 3 * sim::ticks_per_second;
/// A larger step between two views is a seek, and has no events.
constexpr sim::Tick max_continuous_ticks = sim::ticks_per_second;
constexpr std::size_t max_effect_count = 16;

Time get_effect_duration(Effect::Kind kind) {
    if (kind == Effect::Kind::confetti) return 1500ms;
    return kind == Effect::Kind::crash ? 700ms : 400ms;
}

/// The elapsed fraction of `duration`, at most 1.
double get_age(Time start, Time duration, Time now) {
    return std::clamp(to_seconds(now - start) / to_seconds(duration), 0.0, 1.0);
}

std::string format_crash_cost(sim::Tick stun_ticks, int lost_boost) {
    const std::string time =
        std::format("-{:.2f} s", static_cast<double>(stun_ticks) / sim::ticks_per_second);
    return lost_boost == 0 ? time : std::format("{}, -{} boost", time, lost_boost);
}

}  // namespace

void Animator::animate_view(View& view, std::size_t screen_count, Time now, std::vector<SoundCue>& cues) {
    const Scene& scene = view.scene;
    const bool is_continuous =
        previous_runner_ && !scene.is_idle && !was_idle_ && screen_count == previous_screen_count_ &&
        scene.focused_runner.seat == previous_runner_->seat && scene.tick >= previous_tick_ &&
        scene.tick - previous_tick_ <= max_continuous_ticks;
    if (is_continuous) {
        detect_runner_events(scene, now);
        detect_place_change(view, now, cues);
    } else {
        run_ = {};
    }
    update_transitions(view, screen_count, now);
    previous_runner_ = scene.focused_runner;
    previous_tick_ = scene.tick;
    fill_view(view, now);
}

void Animator::update_transitions(View& view, std::size_t screen_count, Time now) {
    const bool is_new_screen = std::exchange(previous_screen_count_, screen_count) != screen_count;
    const bool had_menu = std::exchange(had_menu_, view.menu.has_value());
    const bool was_idle = std::exchange(was_idle_, view.scene.is_idle);
    if (!previous_runner_ || view.scene.reduced_motion) return;
    const bool is_restart = had_menu && view.scene.tick < previous_tick_;
    if (was_idle != view.scene.is_idle || (!was_idle && (is_new_screen || is_restart)))
        scene_change_time_ = now;
    if (view.menu && (is_new_screen || !had_menu)) menu_change_time_ = now;
    view.scene_transition = 1 - get_age(scene_change_time_, scene_transition_duration, now);
    view.menu_transition = 1 - get_age(menu_change_time_, menu_transition_duration, now);
}

void Animator::detect_runner_events(const Scene& scene, Time now) {
    const RunnerView& before = *previous_runner_;
    const RunnerView& after = scene.focused_runner;
    const auto add_effect = [&](Effect::Kind kind) {
        if (run_.effects.size() < max_effect_count)
            run_.effects.push_back({{kind, after.x, after.height}, now});
    };
    const auto set_callout = [&](std::string text, bool is_gain) {
        run_.run_callout = {{std::move(text), is_gain}, now};
    };

    if (after.crash_count > before.crash_count) {
        add_effect(Effect::Kind::crash);
        if (scene.stun_ticks > 0) set_callout(format_crash_cost(scene.stun_ticks, before.boost), false);
        return;
    }
    if (before.pose == art::Sprite::jump && after.pose != art::Sprite::jump) {
        run_.landing_time = now;
        add_effect(Effect::Kind::dust);
    }
    // A landing that was displayed but never happened lowers the count again, which is not a loss.
    if (after.pad_landing_count > before.pad_landing_count) {
        add_effect(Effect::Kind::boost_gain);
        if (after.boost > before.boost)
            set_callout(after.boost == scene.max_boost ? "full boost" : "+1 boost", true);
    } else if (after.boost < before.boost && after.pad_landing_count == before.pad_landing_count) {
        add_effect(Effect::Kind::boost_loss);
        set_callout(std::format("-{} boost", before.boost - after.boost), false);
    }
    if (scene.finish_x && after.pose == art::Sprite::stand && before.pose != art::Sprite::stand)
        add_effect(Effect::Kind::confetti);
}

void Animator::detect_place_change(const View& view, Time now, std::vector<SoundCue>& cues) {
    const std::vector<Standing>& standings = view.hud.standings;
    const auto focused = std::ranges::find(standings, true, &Standing::is_focused);
    if (focused == standings.end() || !view.scene.finish_x) return;
    const bool is_silent = run_.announced_place == 0 || view.scene.tick < first_place_callout_tick ||
                           focused->progress >= 1 || focused->place == run_.announced_place;
    if (!is_silent && now - run_.announced_place_time < place_debounce_duration) return;
    const bool is_gain = focused->place < std::exchange(run_.announced_place, focused->place);
    run_.announced_place_time = now;
    if (is_silent) return;

    // A gain leaves a runner behind the focused one, and a loss one ahead, unless a runner has left the list.
    const auto rival_index = static_cast<std::size_t>(focused - standings.begin() + (is_gain ? 1 : -1));
    if (rival_index >= standings.size()) return;
    run_.place_callout = {
        {std::format("{} {} · {} {}", is_gain ? "▲" : "▼", format_ordinal(focused->place),
                     is_gain ? "passed" : "behind", remove_label_suffix(standings[rival_index].name)),
         is_gain},
        now};
    cues.push_back(is_gain ? SoundCue::place_gain : SoundCue::place_loss);
}

void Animator::fill_view(View& view, Time now) {
    const bool reduced_motion = view.scene.reduced_motion;
    const auto get_callout = [&](const std::optional<Timed<Callout>>& timed) -> std::optional<Callout> {
        if (!timed || now - timed->start >= callout_duration) return std::nullopt;
        return Callout{timed->value.text, timed->value.is_gain,
                       reduced_motion ? 0 : get_age(timed->start, callout_duration, now)};
    };
    view.hud.run_callout = get_callout(run_.run_callout);
    view.hud.place_callout = get_callout(run_.place_callout);

    for (auto& [effect, start] : run_.effects)
        effect.age = get_age(start, get_effect_duration(effect.kind), now);
    std::erase_if(run_.effects, [](const Timed<Effect>& timed) { return timed.value.age >= 1; });
    if (reduced_motion) return;
    for (const Timed<Effect>& timed : run_.effects) view.scene.effects.push_back(timed.value);
    view.scene.focused_runner.squash = 1 - get_age(run_.landing_time, squash_duration, now);
}

}  // namespace stampede::client
