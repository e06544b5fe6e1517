// The subcommands that need no server.
#include <algorithm>
#include <cmath>
#include <format>
#include <print>

#include "client/cli/commands.hpp"
#include "common/io/program.hpp"
#include "common/io/replay_file.hpp"
#include "common/protocol/replay.hpp"
#include "common/util/format.hpp"

namespace stampede::client {

void verify_replay(const std::filesystem::path& file) {
    const replay::Replay run = unwrap_or_throw(replay::load_replay(file));
    const sim::Outcome& outcome = run.outcome;
    std::println("Verified: {}, seed {}: {} after {} ticks (rules {}).",
                 format_game(run.course.mode, run.course.difficulty), run.course.seed,
                 format_result({run.course.mode, outcome}), outcome.ticks, run.course.rules_version);
}

void draw_jump(const JumpOptions& options) {
    constexpr int row_height = 10;
    const sim::DifficultyParameters& rules =
        sim::get_current_rule_set(sim::Mode::survival).get_parameters(options.difficulty);
    const sim::Micropixels speed =
        options.speed ? std::llround(*options.speed * sim::pixel) : rules.start_speed;
    const sim::JumpArc arc =
        sim::trace_jump(rules, speed, options.press_ticks.value_or(sim::full_press_ticks));
    const sim::Pixels peak = arc.at(arc.find_peak_tick());

    for (int row = peak / row_height; row >= 0; --row) {
        std::string line;
        for (sim::Tick tick = 1; tick <= arc.ticks; ++tick)
            line += arc.at(tick) / row_height == row ? '*' : ' ';
        std::println("{:>4} |{}", row * row_height, line.substr(0, line.find_last_not_of(' ') + 1));
    }
    std::println("  px +{:->{}} ticks", std::format(" {}", arc.ticks), arc.ticks);
    std::println(
        "{} at speed {:g}, {}: peak {} px at tick {}; {} ticks in the air ({:.2f} s)",
        sim::get_name(options.difficulty), static_cast<double>(speed) / sim::pixel,
        options.press_ticks ? std::format("pressed for {} ticks", *options.press_ticks) : "full jump", peak,
        arc.find_peak_tick(), arc.ticks, to_seconds(to_duration(arc.ticks)));
}

}  // namespace stampede::client
