// stampede-check-balance [VERSION]: measures how a version of Sprint's rules rewards skill at `standard`, and
// exits with 1 if it misses a target. docs/rules.md describes each figure.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <format>
#include <print>
#include <string>
#include <vector>

#include "common/sim/autopilot.hpp"
#include "tests/network/measurements.hpp"

namespace {

using namespace stampede;
using sim::PlayStyle;

constexpr std::uint64_t seed_count = 300;
constexpr std::uint64_t field_size = 8;
constexpr PlayStyle clean_full_jumps{.margin_ticks = 60, .fast_fall_percent = 0};

struct MeasuredRun {
    sim::Runner runner;
    /// The fractional tick at which the runner reached half of the course's progress.
    double halfway_tick = 0;

    [[nodiscard]] double get_seconds() const { return runner.time_ms / 1000.0; }
};

MeasuredRun simulate_run(const sim::Course& course, const PlayStyle& style, std::uint64_t seed) {
    sim::Autopilot pilot(style, seed);
    const sim::Progress halfway = course.get_finish() / 2;
    MeasuredRun run;
    sim::Runner& runner = run.runner;
    while (runner.is_running()) {
        const sim::Progress previous = runner.progress;
        sim::step_runner(runner, pilot.choose_keys(runner, course), course);
        if (previous < halfway && runner.progress >= halfway)
            run.halfway_tick =
                runner.tick - static_cast<double>(runner.progress - halfway) / (runner.progress - previous);
    }
    return run;
}

/// The runs of one style on every course.
struct Sample {
    double mean_seconds = 0;
    double min_seconds = sim::max_run_ticks;
    double max_seconds = 0;
    double mean_crashes = 0;
    /// The fraction of the obstacles that need a jump behind which the runner landed in the boost zone.
    double close_landing_ratio = 0;
};

class BalanceCheck {
public:
    explicit BalanceCheck(sim::RulesVersion version) {
        for (std::uint64_t seed = 1; seed <= seed_count; ++seed)
            courses_.emplace_back(
                sim::CourseSpec{sim::Mode::sprint, sim::Difficulty::standard, seed, version});
    }

    /// Returns whether every target is met.
    bool check_all() {
        check_skill_gaps();
        check_risk();
        check_comebacks();
        check_seeds_and_beginners();
        // The parameters of the benchmark `rivals_drawn_error`, which always uses the current rules.
        const test::RivalErrors errors = test::measure_rivals(200ms, 30, 9'000, 20);
        const double ratio = errors.predicted / errors.repeat_last_input;
        report_target(
            ratio <= 0.40,
            std::format("rival prediction error is {:.3f} of the baseline's (at most 0.40)", ratio));
        return is_met_;
    }

private:
    void report_target(bool is_met, const std::string& description) {
        std::println("{} {}", is_met ? "ok    " : "MISSED", description);
        is_met_ = is_met_ && is_met;
    }

    [[nodiscard]] Sample measure_style(const PlayStyle& style) const {
        Sample sample;
        double jump_count = 0;
        for (std::uint64_t seed = 0; const sim::Course& course : courses_) {
            const MeasuredRun run = simulate_run(course, style, sim::mix_hash(0, seed++));
            sample.mean_seconds += run.get_seconds() / seed_count;
            sample.min_seconds = std::min(sample.min_seconds, run.get_seconds());
            sample.max_seconds = std::max(sample.max_seconds, run.get_seconds());
            sample.mean_crashes += static_cast<double>(run.runner.crashes) / seed_count;
            sample.close_landing_ratio += run.runner.close_landings;
            jump_count += static_cast<double>(
                std::ranges::count_if(course.get_obstacles(), &sim::Obstacle::needs_jump));
        }
        sample.close_landing_ratio /= jump_count;
        return sample;
    }

    void check_skill_gaps() {
        double previous_mean = 0;
        for (const int skill : {sim::max_skill, 80, 60, 30}) {
            const double mean = measure_style(PlayStyle::from_skill(skill)).mean_seconds;
            if (skill != sim::max_skill) {
                report_target(
                    mean - previous_mean >= 1.5,
                    std::format(
                        "skill {} takes {:.2f} s, {:.2f} s more than the next higher skill (at least 1.5)",
                        skill, mean, mean - previous_mean));
            }
            previous_mean = mean;
        }
        const double perfect = measure_style(PlayStyle::from_skill(sim::max_skill)).mean_seconds;
        const Sample full_jumps = measure_style(clean_full_jumps);
        const double saving = 100 * (1 - perfect / full_jumps.mean_seconds);
        report_target(
            saving >= 10 && full_jumps.mean_crashes == 0,
            std::format(
                "skill 100 takes {:.2f} s, {:.1f}% less than the {:.2f} s of clean full jumps (at least 10%)",
                perfect, saving, full_jumps.mean_seconds));
    }

    /// Compares plans that differ only in the safety margin of their jumps, under the timing errors of two
    /// skills. A plan goes for every boost if it lands in 99% of the zones when it is played without errors.
    void check_risk() {
        const auto [greedy_30, cautious_30] = measure_best_plans(30);
        report_target(
            cautious_30 < greedy_30,
            std::format(
                "with skill 30's timing error, going for every boost takes {:.2f} s and passing some up {:.2f} s (less)",
                greedy_30, cautious_30));
        const auto [greedy_80, cautious_80] = measure_best_plans(80);
        report_target(
            greedy_80 < cautious_80,
            std::format(
                "with skill 80's timing error, going for every boost takes {:.2f} s and passing some up {:.2f} s (more)",
                greedy_80, cautious_80));
    }

    /// The lowest mean time of the plans that go for every boost, and that of the other plans.
    [[nodiscard]] std::array<double, 2> measure_best_plans(int skill) const {
        std::array<double, 2> best_seconds{sim::max_run_ticks, sim::max_run_ticks};
        for (sim::Tick margin_ticks = 1; margin_ticks <= 20; ++margin_ticks) {
            PlayStyle plan = PlayStyle::from_skill(skill);
            plan.margin_ticks = margin_ticks;
            plan.fast_fall_percent = 100;
            plan.fast_fall_delay = 0;
            double& best =
                best_seconds.at(measure_style(plan.remove_errors()).close_landing_ratio >= 0.99 ? 0 : 1);
            best = std::min(best, measure_style(plan).mean_seconds);
        }
        return best_seconds;
    }

    /// Skill 100 is left out: it has no timing error, so eight such bots tie.
    void check_comebacks() {
        for (const int skill : {30, 60, 80}) {
            int leader_win_count = 0;
            for (std::uint64_t seed = 0; const sim::Course& course : courses_) {
                std::array<MeasuredRun, field_size> runs;
                for (MeasuredRun& run : runs)
                    run = simulate_run(course, PlayStyle::from_skill(skill), sim::mix_hash(1, seed++));
                const double leader_seconds =
                    std::ranges::min(runs, {}, &MeasuredRun::halfway_tick).get_seconds();
                if (leader_seconds == std::ranges::min(runs, {}, &MeasuredRun::get_seconds).get_seconds())
                    ++leader_win_count;
            }
            const double percent = 100.0 * leader_win_count / seed_count;
            report_target(
                percent < 60,
                std::format("among eight bots of skill {}, the leader at half-way wins {:.0f}% (under 60%)",
                            skill, percent));
        }
    }

    void check_seeds_and_beginners() {
        const Sample perfect = measure_style(PlayStyle::from_skill(sim::max_skill));
        report_target(perfect.max_seconds - perfect.min_seconds <= 0.3 && perfect.min_seconds >= 59 &&
                          perfect.max_seconds <= 61,
                      std::format("skill 100 takes {:.2f} to {:.2f} s over {} seeds (within 0.3 s, near 60)",
                                  perfect.min_seconds, perfect.max_seconds, seed_count));
        const Sample beginner = measure_style(PlayStyle::from_skill(0));
        const double cutoff_seconds =
            perfect.min_seconds +
            static_cast<double>(courses_.front().get_rule_set().cutoff_ticks) / sim::ticks_per_second;
        report_target(
            beginner.min_seconds > 0 && beginner.max_seconds < cutoff_seconds,
            std::format(
                "skill 0 takes {:.2f} s, and {:.2f} s at worst (before a race with skill 100 ends, at {:.2f} s)",
                beginner.mean_seconds, beginner.max_seconds, cutoff_seconds));
    }

    std::vector<sim::Course> courses_;
    bool is_met_ = true;
};

}  // namespace

int main(int argc, char** argv) {
    const auto version = argc > 1 ? static_cast<sim::RulesVersion>(std::strtoul(argv[1], nullptr, 10))
                                  : sim::get_current_rule_set(sim::Mode::sprint).version;
    if (sim::find_rule_set(sim::Mode::sprint, version) == nullptr) {
        std::println(stderr, "Sprint has no rules version '{}'.", argv[1]);
        return 2;
    }
    return BalanceCheck(version).check_all() ? 0 : 1;
}
