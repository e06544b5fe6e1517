// Replays recorded runs and compares their checksums with tests/data/rules-N.txt, which holds the runs of
// version N of each mode. It depends only on the simulation, so it cross-compiles without libraries.
//
//   stampede-same-bits DIRECTORY   verifies every rule set in the catalogue against the files in DIRECTORY
//   stampede-same-bits --record N  prints new runs for rules-N.txt
//   stampede-same-bits             does the same for the highest version
#include <algorithm>
#include <cstdio>
#include <iostream>
#include <sstream>
#include <string>
#include <string_view>

#include "common/sim/autopilot.hpp"

namespace {

using namespace stampede::sim;

/// Hashes every obstacle of the course and the runner's state at every tick.
std::uint64_t compute_run_checksum(const CourseSpec& spec, const KeyLog& keys) {
    const Course course(spec);
    auto hash = static_cast<std::uint64_t>(course.get_finish());
    for (const Obstacle& obstacle : course.get_obstacles()) {
        for (const int field :
             {obstacle.x, static_cast<int>(obstacle.kind), int{obstacle.group_size}, int{obstacle.height}}) {
            hash = mix_hash(hash, static_cast<std::uint64_t>(field));
        }
    }
    for (Runner runner; runner.is_running();) {
        step_runner(runner, keys.at(runner.tick + 1), course);
        hash = mix_hash(mix_hash(hash, compute_checksum(runner)),
                        static_cast<std::uint64_t>(compute_score(runner, course)));
    }
    return hash;
}

/// Prints one line: mode, difficulty, seed, checksum and key changes. `mix_random_keys` alternates the
/// autopilot with random keys, to cover states that the autopilot avoids.
void print_recorded_run(const CourseSpec& spec, int skill, bool mix_random_keys) {
    if (find_rule_set(spec.mode, spec.rules_version) == nullptr) return;
    const Course course(spec);
    Autopilot pilot(PlayStyle::from_skill(skill), spec.seed);
    Random random(spec.seed);
    KeyLog keys;
    Keys random_keys;
    for (Runner runner; runner.is_running(); step_runner(runner, keys.at(runner.tick + 1), course)) {
        if (random.draw_chance(1, 9))
            random_keys = Keys::from_bits(static_cast<std::uint32_t>(random.draw_between(0, 3)));
        keys.append(mix_random_keys && runner.tick / 200 % 2 == 0 ? random_keys
                                                                  : pilot.choose_keys(runner, course));
    }
    std::cout << static_cast<int>(spec.mode) << ' ' << static_cast<int>(spec.difficulty) << ' ' << spec.seed
              << ' ' << compute_run_checksum(spec, keys);
    Tick last_change_tick = 0;
    for (const auto& change : keys.get_changes()) {
        std::cout << ' ' << (change.tick - last_change_tick) * 4 + static_cast<int>(change.keys.to_bits());
        last_change_tick = change.tick;
    }
    std::cout << '\n';
}

struct RecordedRun {
    CourseSpec spec;
    std::uint64_t checksum = 0;
    KeyLog keys;
};

RecordedRun parse_recorded_run(const std::string& line, RulesVersion version) {
    std::istringstream fields(line);
    RecordedRun run;
    int mode = 0;
    int difficulty = 0;
    std::uint64_t seed = 0;
    fields >> mode >> difficulty >> seed >> run.checksum;
    run.spec = {static_cast<Mode>(mode), static_cast<Difficulty>(difficulty), seed, version};
    for (int change = 0; fields >> change;) {
        run.keys.append(run.keys.at(run.keys.get_length()), change / 4 - 1);
        run.keys.append(Keys::from_bits(static_cast<std::uint32_t>(change)));
    }
    return run;
}

/// Empty if it cannot be read. The C++ library for WebAssembly has no file streams.
std::string read_text_file(const std::string& path) {
    std::string text;
    std::FILE* const file = std::fopen(path.c_str(), "r");
    if (file == nullptr) return text;
    for (int character = 0; (character = std::fgetc(file)) != EOF;) text += static_cast<char>(character);
    std::fclose(file);
    return text;
}

/// True if `directory` has at least one run for the mode and version of `rules`, and every checksum matches.
bool verify_rule_set(const std::string& directory, const RuleSet& rules) {
    std::istringstream file(read_text_file(directory + "/rules-" + std::to_string(rules.version) + ".txt"));
    int run_count = 0;
    int mismatch_count = 0;
    for (std::string line; std::getline(file, line);) {
        const RecordedRun run = parse_recorded_run(line, rules.version);
        if (run.spec.mode != rules.mode) continue;
        ++run_count;
        if (compute_run_checksum(run.spec, run.keys) != run.checksum) ++mismatch_count;
    }
    std::cout << get_name(rules.mode) << " rules " << rules.version << ": " << run_count << " recorded runs, "
              << mismatch_count << " different\n";
    if (mismatch_count > 0) std::cout << "To change a rule, add a rule set and record new runs.\n";
    return run_count > 0 && mismatch_count == 0;
}

/// Skips each mode that has no `version`.
void print_recorded_runs(RulesVersion version) {
    for (const Difficulty difficulty : difficulties) {
        print_recorded_run({Mode::sprint, difficulty, 1, version}, 30, true);
        print_recorded_run({Mode::sprint, difficulty, 2, version}, 85, false);
        print_recorded_run({Mode::survival, difficulty, 3, version}, 75, false);
    }
    print_recorded_run({Mode::survival, Difficulty::brutal, 4, version}, max_skill, false);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 2 || argv[1] == std::string_view("--record")) {
        print_recorded_runs(argc > 2 ? static_cast<RulesVersion>(std::stoul(argv[2]))
                                     : std::ranges::max(get_rule_catalogue(), {}, &RuleSet::version).version);
        return 0;
    }
    bool all_match = true;
    for (const RuleSet& rules : get_rule_catalogue()) all_match &= verify_rule_set(argv[1], rules);
    return all_match ? 0 : 1;
}
