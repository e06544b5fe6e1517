#include <csignal>
#include <format>

#include <sys/stat.h>

#include "common/io/command_line.hpp"
#include "common/io/platform.hpp"
#include "common/io/program.hpp"
#include "server/app/admin.hpp"
#include "server/app/logging.hpp"
#include "server/app/server.hpp"

namespace stampede::server {
namespace {

void add_admin_command(CLI::App& app, const AdminCommand& command, AdminArguments& arguments) {
    using Kind = AdminCommand::Kind;
    CLI::App* subcommand = app.add_subcommand(command.name, command.help);
    for (std::size_t index = 0; index < arguments.values.size() && command.arguments.at(index) != nullptr;
         ++index) {
        std::string name = command.arguments.at(index);
        const bool is_optional = std::erase(name, '[') + std::erase(name, ']') > 0;
        subcommand
            ->add_option(name, arguments.values.at(index),
                         name.ends_with("PLAYER") ? "A name, an id, or the URL of the player's page" : "")
            ->required(!is_optional);
    }
    if (command.kind == Kind::destructive || command.kind == Kind::ban)
        subcommand->add_flag("-y,--yes", arguments.is_confirmed, "Do not ask for confirmation");
    if (command.kind == Kind::ban)
        subcommand->add_flag("--keep-runs", arguments.keeps_runs, "Leave the player's name and runs visible");
    if (command.kind == Kind::listing) {
        subcommand->add_option("--limit", arguments.limit, "The most rows to print")
            ->check(CLI::Range(1, 1'000'000))
            ->capture_default_str();
    }
}

int run_main(int argument_count, char** argument_values) {
    CLI::App app("Hosts Stampede races and their leaderboard.", "stampede-server");
    app.footer("Each option can also be a variable, such as STAMPEDE_PORT, or a key of the --config file.");
    app.fallthrough()->require_subcommand(0, 1);
    FlagValues flags;
    for (const OptionSpec& spec : get_option_specs()) {
        app.add_option(std::format("--{}", spec.name), flags[spec.name], spec.help)
            ->option_text(spec.value_name)
            ->allow_extra_args(false);
    }
    std::string file = platform::get_environment_variable("STAMPEDE_CONFIG").value_or("");
    app.add_option("--config", file, "A TOML file of options")->option_text("FILE");
    const CLI::Option* child =
        app.add_flag("--child")->description("As the game starts it: stop once no game is using it");

    const CLI::App* leaderboard = app.add_subcommand("leaderboard", "Serve only the pages and the API");
    AdminArguments arguments;
    for (const AdminCommand& command : get_admin_commands()) add_admin_command(app, command, arguments);
    if (const auto status = parse_command_line(app, argument_count, argument_values)) return *status;

    // As a path, it would be quoted in messages and could become a directory's name.
    if (std::ranges::any_of(std::array{file, arguments.values[0], arguments.values[1]}, sql::is_postgres))
        throw std::runtime_error("a PostgreSQL URL belongs in --database");
    Options options = unwrap_or_throw(load_options(flags, platform::get_environment_variable, file));
    options.is_child = child->count() > 0;
    options.leaderboard_only = leaderboard->parsed();
    // The database holds the server's key.
    umask(S_IRWXG | S_IRWXO);
    for (const AdminCommand& command : get_admin_commands()) {
        if (!app.got_subcommand(command.name)) continue;
        run_admin_command(command, options, arguments);
        return 0;
    }

    // A full disk or a closed pipe is an error to handle, not a reason to die.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    start_logging(options.json_logs);
    run_server(options);
    return 0;
}

}  // namespace
}  // namespace stampede::server

int main(int argument_count, char** argument_values) {
    return stampede::run_program("stampede-server",
                                 [&] { return stampede::server::run_main(argument_count, argument_values); });
}
