// stampede-check-fairness [SEEDS]: searches that many courses of each rule set and difficulty for an unfair
// one.
#include <cstdlib>
#include <future>
#include <print>
#include <vector>

#include "tests/support/fairness_solver.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/terminal_controls.hpp"

namespace {

using namespace stampede;

/// Prints each unfair course among seeds 1 to `seed_count` of `spec`, and returns their number.
template <typename Controls>
int search_courses(sim::CourseSpec spec, std::uint64_t seed_count) {
    int unfair_count = 0;
    for (spec.seed = 1; spec.seed <= seed_count; ++spec.seed) {
        const sim::Course course(spec);
        const auto obstacle =
            test::FairnessSolver<Controls>(course).find_first_unfair(test::ticks_past_max_speed);
        if (!obstacle) continue;
        std::println("{}: obstacle {} is unfair", test::format_course_spec(spec), *obstacle);
        ++unfair_count;
    }
    return unfair_count;
}

/// Searches each difficulty of `rule_set` on its own thread, prints a summary, and returns the number of
/// unfair courses.
template <typename Controls>
int count_unfair_courses(const sim::RuleSet& rule_set, std::uint64_t seed_count, const char* controls_name) {
    std::vector<std::future<int>> searches;
    searches.reserve(sim::difficulties.size());
    for (const sim::Difficulty difficulty : sim::difficulties) {
        searches.push_back(std::async(std::launch::async, search_courses<Controls>,
                                      sim::CourseSpec{rule_set.mode, difficulty, 0, rule_set.version},
                                      seed_count));
    }
    int unfair_count = 0;
    for (std::future<int>& search : searches) unfair_count += search.get();
    std::println("{} rules {}, boost up to {}, {}: {} courses of each difficulty searched; {} unfair",
                 sim::get_name(rule_set.mode), rule_set.version, rule_set.max_boost, controls_name,
                 seed_count, unfair_count);
    return unfair_count;
}

}  // namespace

int main(int argc, char** argv) {
    const std::uint64_t seed_count = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 10'000;
    int unfair_count = 0;
    for (const sim::RuleSet& rule_set : sim::get_rule_catalogue()) {
        unfair_count += count_unfair_courses<test::HeldKeyControls>(rule_set, seed_count, "held keys");
        unfair_count +=
            count_unfair_courses<test::TerminalControls>(rule_set, seed_count, "a terminal's keys");
    }
    return unfair_count == 0 && seed_count > 0 ? 0 : 1;
}
