#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "common/sim/runner.hpp"

namespace stampede::test {

/// The keys of one action, on a device that reports releases: jump is held to the peak, and duck throughout.
class HeldKeyControls {
public:
    HeldKeyControls(bool jump, const sim::Runner& /*runner*/) : jump_(jump) {}

    [[nodiscard]] sim::Keys take_keys(const sim::Runner& runner) const {
        return {.jump = jump_ && (!runner.body.is_airborne() || runner.body.velocity > 0), .duck = !jump_};
    }

private:
    bool jump_;
};

/// Searches for a solution to a course under a model of a human player. It is independent of the course
/// generator: it tests each action only by simulation.
///
/// The model uses only full jumps and ducks, and acts at least `reaction_ticks` after an obstacle becomes
/// visible. Each obstacle needs a window of `min_window_ticks` consecutive ticks, on any of which the action
/// clears it and leaves the rest of the course solvable. The earliest window is used, so the solution never
/// depends on obstacles beyond `view_distance`. The course is searched once for each boost level, to which
/// the runner is set before every obstacle. `Controls` turns an action into keys.
template <typename Controls = HeldKeyControls>
class FairnessSolver {
public:
    static constexpr int min_window_ticks = 4;
    static constexpr sim::Tick reaction_ticks = 12;
    static constexpr sim::Pixels view_distance = 550;

    explicit FairnessSolver(const sim::Course& course) : course_(course) {}

    /// The index of the first unfair obstacle reached within `ticks`, at the highest boost that has one;
    /// nullopt if there is none.
    [[nodiscard]] std::optional<std::uint32_t> find_first_unfair(sim::Tick ticks) const {
        for (int boost = course_.get_rule_set().max_boost; boost >= 0; --boost) {
            if (const auto index = find_first_unfair_at(boost, ticks)) return index;
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] std::optional<std::uint32_t> find_first_unfair_at(int boost, sim::Tick ticks) const {
        // One state for each tick of the previous window.
        std::vector<SearchState> states{{}};
        for (std::uint32_t index = 0;
             index < course_.get_obstacles().size() && states.front().runner.tick < ticks; ++index) {
            std::vector<SearchState> next_states;
            for (SearchState& state : states) {
                state.runner.boost = boost;
                if (!search_obstacle(state, index, next_states)) return index;
            }
            states = remove_duplicates(next_states);
        }
        return std::nullopt;
    }

    struct SearchState {
        sim::Runner runner;
        /// A ring buffer of the last `reaction_ticks` values of `runner.progress`.
        std::array<sim::Progress, reaction_ticks> progress_history{};

        void step_runner(sim::Keys keys, const sim::Course& course) {
            progress_history.at(static_cast<std::size_t>(runner.tick % reaction_ticks)) = runner.progress;
            sim::step_runner(runner, keys, course);
        }

        [[nodiscard]] sim::Progress get_perceived_progress() const {
            return progress_history.at(static_cast<std::size_t>(runner.tick % reaction_ticks));
        }
    };

    /// Appends the end states of the first window to `outcomes`. Returns false if obstacle `index` has no
    /// window.
    bool search_obstacle(SearchState state, std::uint32_t index, std::vector<SearchState>& outcomes) const {
        const sim::Obstacle& obstacle = course_.get_obstacles()[index];
        while (obstacle.x - course_.get_speed_curve().get_x(state.get_perceived_progress()) > view_distance)
            state.step_runner({}, course_);

        std::vector<SearchState> window;
        for (; state.runner.crashes == 0 && state.runner.next_obstacle == index && state.runner.is_running();
             state.step_runner({}, course_)) {
            const auto end_state = simulate_action(state, index, obstacle.height == 0);
            if (!end_state) {
                window.clear();
                continue;
            }
            window.push_back(*end_state);
            if (window.size() < min_window_ticks) continue;
            outcomes.insert(outcomes.end(), window.begin(), window.end());
            return true;
        }
        return false;
    }

    [[nodiscard]] std::optional<SearchState> simulate_action(SearchState state, std::uint32_t index,
                                                             bool jump) const {
        const sim::Runner& runner = state.runner;
        Controls controls(jump, runner);
        if (jump) state.step_runner(controls.take_keys(runner), course_);
        while (runner.crashes == 0 && runner.is_running() &&
               (jump ? runner.body.is_airborne() : runner.next_obstacle == index)) {
            state.step_runner(controls.take_keys(runner), course_);
        }
        if (runner.crashes > 0 || runner.next_obstacle != index + 1) return std::nullopt;
        return state;
    }

    /// Speed and obstacles depend only on progress, and the boost is reassigned, so states with equal
    /// progress are equivalent.
    static std::vector<SearchState> remove_duplicates(const std::vector<SearchState>& states) {
        std::set<sim::Progress> seen;
        std::vector<SearchState> unique_states;
        for (const SearchState& state : states) {
            if (seen.insert(state.runner.progress).second) unique_states.push_back(state);
        }
        return unique_states;
    }

    const sim::Course& course_;
};

/// Slightly later than the tick at which every difficulty has reached its maximum speed.
inline constexpr sim::Tick ticks_past_max_speed = 10'000;

}  // namespace stampede::test
