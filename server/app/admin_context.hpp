// What the admin commands share.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "server/app/admin.hpp"
#include "server/leaderboard/players.hpp"
#include "server/storage/database_setup.hpp"

namespace stampede::server {

std::unique_ptr<sql::Database> open_admin_database(const Options& options,
                                                   CreatePolicy policy = CreatePolicy::never);

void print_warning(const std::string& message);
/// "Ada (id:12)"
std::string format_player(const PlayerInfo& player);
/// "1 run", "2 runs"
std::string format_run_count(std::int64_t count);

/// Prints `plan`. If standard input is a terminal and --yes was not given, asks, and throws unless the answer
/// is yes.
void confirm_plan(const AdminArguments& arguments, const std::string& plan);

}  // namespace stampede::server
