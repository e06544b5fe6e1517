// The admin commands that print a table, and change nothing.
#pragma once

#include "server/app/admin.hpp"

namespace stampede::server {

void run_list_players(const Options& options, const AdminArguments& arguments);
void run_list_bans(const Options& options, const AdminArguments& arguments);
void run_list_runs(const Options& options, const AdminArguments& arguments);
void run_list_suspects(const Options& options, const AdminArguments& arguments);
void run_list_blocked_words(const Options& options, const AdminArguments& arguments);
void run_list_moderation_log(const Options& options, const AdminArguments& arguments);

}  // namespace stampede::server
