#include <format>

#include "client/cli/commands.hpp"
#include "client/core/ui/board_format.hpp"
#include "common/io/command_line.hpp"
#include "common/io/program.hpp"

namespace stampede::client {
namespace {

void add_server_options(CLI::App& command, ServerOptions& options) {
    auto* server_group = command.add_option_group("Server");
    add_parsed_option(*server_group, "address", options.address, parse_address,
                      "The server, and perhaps a lobby")
        ->type_name("HOST[:PORT][/CODE]");
    server_group->add_flag("--local")->description("This computer's own server, which is started if need be");
    server_group->require_option(1);
    add_parsed_option(command, "--mode", options.mode, parse_mode, "sprint (default) or survival");
    add_parsed_option(command, "-d,--difficulty", options.difficulty, parse_difficulty,
                      "relaxed, standard (default), brutal or classic");
    command.add_option("--password", options.password, "The server's password; it is remembered")
        ->envname("STAMPEDE_PASSWORD");
    command.add_option("--trust", options.trust,
                       "Accept the certificate with this fingerprint, though it has changed");
}

Result<protocol::BoardQuery::Span> parse_span(std::string_view text) {
    const auto* const found = std::ranges::find(span_names, fold_case(trim_whitespace(text)));
    if (found == span_names.end())
        return make_error(std::format("'{}' is not a period; choose all, week, day, daily or rating", text));
    return static_cast<protocol::BoardQuery::Span>(found - span_names.begin());
}

void add_cup_options(CLI::App& command, CupOptions& options) {
    protocol::CupSettings& cup = *options.settings.cup;
    add_parsed_option(command, "--format", cup.format, protocol::parse_cup_format,
                      "points (default) or knockout");
    command.add_option("--races", cup.races,
                       "How many: 3 for points, and for a knockout as many as halve the field");
    command.add_option("--racers", cup.racers, "Start once this many have joined; otherwise type 'start'");
    const auto set_seeds = [&cup](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) cup.seeds.push_back(unwrap_or_throw(parse_seed(text)));
    };
    command
        .add_option_function<std::vector<std::string>>("--seed", set_seeds,
                                                       "Fixes the races' seeds, in order")
        ->allow_extra_args(false)
        ->delimiter(',');
    command.add_option("--fillers", options.settings.bots, "Bots in the free seats, which take no points")
        ->check(CLI::Range(0, protocol::max_seats - 1));
    command.add_flag("--public", options.settings.listed, "List the lobby");
    command.add_flag("--hold", options.settings.hold, "Wait for every racer to be ready, with no timer");
    command.add_option("--name", options.name, "The organiser's name; generated if left out");
    command.add_flag("--json", options.json, "Print a line of JSON for each event");
}

int run_cli(int argc, char** argv) {
    CLI::App app("Stampede without a window.", "stampede-cli");
    app.require_subcommand(1);
    ServerOptions server;

    BotsOptions bots;
    CLI::App& bots_command = *app.add_subcommand("bots", "Race with real clients that the autopilot drives");
    add_server_options(bots_command, server);
    bots_command.add_option("--count", bots.count, "How many")
        ->check(CLI::Range(1, 20'000))
        ->capture_default_str();
    bots_command.add_option("--name", bots.name, "The start of their names")->capture_default_str();
    bots_command.add_option("--skill", bots.skill, "From a beginner to near perfect")
        ->check(CLI::Range(0, 100))
        ->capture_default_str();
    bots_command.add_option("--races", bots.races, "How many each runs: 1, or all of a cup")
        ->check(CLI::Range(1, 1'000'000));
    bots_command.add_option("--seconds", bots.seconds, "Let go of the keys this long into each run")
        ->check(CLI::Range(0.0, 86'400.0));
    bots_command.add_flag("--json", bots.json, "Print a line of JSON for each run");
    bots_command.callback([&] { run_bots(server, bots); });

    CupOptions cup;
    CLI::App& cup_command = *app.add_subcommand("cup", "Host a cup, and exit when it is decided");
    add_server_options(cup_command, server);
    add_cup_options(cup_command, cup);
    cup_command.callback([&] { host_cup(server, cup); });

    TopOptions top;
    CLI::App& top_command = *app.add_subcommand("top", "Print the top of a leaderboard");
    add_server_options(top_command, server);
    add_parsed_option(top_command, "--period", top.span, parse_span,
                      "all (default), week, day, daily or rating");
    top_command
        .add_option_function<std::string>(
            "--players", [&](const std::string& player_kind) { top.bots = player_kind == "bots"; },
            "Whose board")
        ->transform(CLI::IsMember({"humans", "bots"}, CLI::ignore_case));
    top_command.callback([&] { print_top(server, top); });

    std::string file;
    CLI::App& verify_command = *app.add_subcommand("verify", "Play a replay again, and check its result");
    verify_command.add_option("FILE", file)->required();
    verify_command.callback([&] { verify_replay(file); });

    JumpOptions jump;
    CLI::App& jump_command = *app.add_subcommand("jump", "Draw the arc of a jump");
    add_parsed_option(jump_command, "difficulty,-d,--difficulty", jump.difficulty, parse_difficulty,
                      "relaxed, standard (default), brutal or classic");
    jump_command.add_option("--speed", jump.speed, "Running speed, in pixels a tick")
        ->check(CLI::Range(1.0, 20.0));
    jump_command
        .add_option("--press", jump.press_ticks, "How many ticks the key is held; a full jump if left out")
        ->check(CLI::Range(1, 600));
    jump_command.callback([&] { draw_jump(jump); });

    return parse_command_line(app, argc, argv).value_or(0);
}

}  // namespace
}  // namespace stampede::client

int main(int argc, char** argv) {
    return stampede::run_program("stampede-cli", [&] { return stampede::client::run_cli(argc, argv); });
}
