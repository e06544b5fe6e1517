// The admin commands. They open the database directly, so they are not reachable over the network.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "server/app/options.hpp"

namespace stampede::server {

/// The command line of an admin command.
struct AdminArguments {
    /// One for each of `AdminCommand::arguments`; empty for an omitted one.
    std::array<std::string, 2> values;
    bool is_confirmed = false;
    bool keeps_runs = false;
    /// The maximum number of rows to list.
    int limit = 50;
};

struct AdminCommand {
    /// Which options the command has: none, --yes, --yes and --keep-runs, or --limit.
    enum class Kind : std::uint8_t { plain, destructive, ban, listing };

    const char* name;
    /// The names of the positional arguments, in brackets if optional; the unused elements are null.
    std::array<const char*, 2> arguments;
    const char* help;
    /// Prints the outcome, or throws with the cause.
    void (*run)(const Options&, const AdminArguments&);
    Kind kind = Kind::plain;
};

std::span<const AdminCommand> get_admin_commands();

/// Runs `command`. Files that it creates as root in the data directory get that directory's owner.
void run_admin_command(const AdminCommand& command, const Options& options, const AdminArguments& arguments);

}  // namespace stampede::server
