// The admin commands that change players, runs and blocked words.
#pragma once

#include "server/app/admin.hpp"

namespace stampede::server {

void run_ban(const Options& options, const AdminArguments& arguments);
void run_unban(const Options& options, const AdminArguments& arguments);
void run_rename(const Options& options, const AdminArguments& arguments);
void run_free_name(const Options& options, const AdminArguments& arguments);
void run_transfer(const Options& options, const AdminArguments& arguments);
void run_remove_run(const Options& options, const AdminArguments& arguments);
void run_erase(const Options& options, const AdminArguments& arguments);
void run_mark_bot(const Options& options, const AdminArguments& arguments);
void run_unmark_bot(const Options& options, const AdminArguments& arguments);
void run_block_word(const Options& options, const AdminArguments& arguments);
void run_unblock_word(const Options& options, const AdminArguments& arguments);

}  // namespace stampede::server
