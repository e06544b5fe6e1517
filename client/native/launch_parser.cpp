#include "client/native/launch_parser.hpp"

#include "common/io/command_line.hpp"
#include "common/util/format.hpp"
#include "common/util/text.hpp"

namespace stampede::client {

std::variant<LaunchOptions, int> parse_launch_options(const char* program, int argc, char** argv) {
    LaunchOptions launch;
    CLI::App app("The dinosaur game as a race.", program);
    add_parsed_option(app, "DIFFICULTY,-d,--difficulty", launch.difficulty, parse_difficulty,
                      "relaxed, standard, brutal or classic");
    add_parsed_option(app, "--mode", launch.mode, parse_mode,
                      "sprint (usual online) or survival (usual alone)");
    add_parsed_option(app, "--name", launch.name, parse_player_name, "Your name, which is remembered");
    add_parsed_option(app, "--seed", launch.seed, parse_seed,
                      "The course for solo play, and for lobbies that you create");
    auto* join = add_parsed_option(app, "--join", launch.join, parse_address,
                                   "Go straight to a lobby, or with no code to a quick race")
                     ->type_name("HOST[:PORT][/CODE]");
    app.add_flag("--local", launch.local, "Go straight to a quick race on this computer's own server")
        ->excludes(join);
    app.add_option("--ghost", launch.ghost, "Race against this run of the server's")->type_name("RUN_ID");
    app.add_option("--password", launch.password, "The server's password, which is remembered");
    app.add_option("--profile", launch.profile, "Play as this profile, which is made if it is new");
    app.add_option("--replay", launch.replay_path, "Watch a replay file")->type_name("FILE");
    if (const auto status = parse_command_line(app, argc, argv)) return *status;
    return launch;
}

}  // namespace stampede::client
