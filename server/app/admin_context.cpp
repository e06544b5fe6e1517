#include "server/app/admin_context.hpp"

#include <cstdio>
#include <format>
#include <iostream>
#include <print>
#include <stdexcept>

#include <unistd.h>

#include "common/util/text.hpp"
#include "server/leaderboard/rebuild.hpp"

namespace stampede::server {

std::unique_ptr<sql::Database> open_admin_database(const Options& options, CreatePolicy policy) {
    constexpr Time admin_timeout = 30s;
    auto database = prepare_database(options.get_storage_location(), policy);
    // A running server may hold the write lock, so wait for it instead of failing.
    if (options.database.empty()) database->execute_script("PRAGMA busy_timeout = 30000");
    database->timeout.duration = admin_timeout;
    rebuild_derived_data(*database);
    return database;
}

void print_warning(const std::string& message) {
    std::println(stderr, "stampede-server: warning: {}", sanitise_text(message));
}

std::string format_player(const PlayerInfo& player) {
    return std::format("{} (id:{})", player.name, player.id);
}

std::string format_run_count(std::int64_t count) {
    return std::format("{} {}", count, count == 1 ? "run" : "runs");
}

void confirm_plan(const AdminArguments& arguments, const std::string& plan) {
    if (arguments.is_confirmed || isatty(STDIN_FILENO) == 0) return std::println("{}", plan);
    // On standard error, which is visible even if the output is redirected.
    std::print(stderr, "{}\nContinue? [y/N] ", plan);
    std::string line;
    std::getline(std::cin, line);
    const std::string answer = fold_case(trim_whitespace(line));
    if (answer != "y" && answer != "yes") throw std::runtime_error("cancelled; nothing was changed");
}

}  // namespace stampede::server
