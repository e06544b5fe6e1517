#include "server/app/admin.hpp"

#include <array>
#include <cstdio>
#include <format>
#include <print>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/crypto/crypto.hpp"
#include "common/io/program.hpp"
#include "common/io/server_info_file.hpp"
#include "common/util/scope_exit.hpp"
#include "common/util/text.hpp"
#include "server/app/admin_context.hpp"
#include "server/app/admin_listings.hpp"
#include "server/app/admin_moderation.hpp"
#include "server/app/file_ownership.hpp"
#include "server/app/startup_resources.hpp"
#include "server/leaderboard/recorder.hpp"
#include "server/leaderboard/verification.hpp"
#include "server/storage/backup.hpp"
#include "server/storage/database_setup.hpp"
#include "server/storage/settings_table.hpp"
#include "server/storage/spool.hpp"
#include "server/transport/probe.hpp"
#include "server/web/resources.hpp"

namespace stampede::server {
namespace {

using Arguments = const AdminArguments&;
using CommandKind = AdminCommand::Kind;

/// Reads the records that a server has not stored yet, and warns of each file that is not readable in full.
std::vector<DatedRecord> read_spool(const StorageLocation& location) {
    PendingRecords pending = read_pending_records(location.get_spool_directory());
    for (const std::string& error : pending.errors) print_warning(error);
    return std::move(pending.records);
}

void store_pending_records(sql::Database& database, std::span<const DatedRecord> records) {
    store_records(database, records, find_setting(database, "secret").value_or(""));
}

void run_backup(const Options& options, Arguments arguments) {
    const auto pending = read_spool(options.get_storage_location());
    back_up_database(*open_admin_database(options), arguments.values[0],
                     [&](sql::Database& copy) { store_pending_records(copy, pending); });
    chown_to_data_owner(options.data_directory, arguments.values[0]);
    std::println("Backed up to {}. It holds the server's key, so keep it private.", arguments.values[0]);
}

void run_restore(const Options& options, Arguments arguments) {
    std::filesystem::path file = arguments.values[0];
    if (std::filesystem::is_directory(file)) file /= "stampede.db";
    if (!std::filesystem::exists(file) || std::filesystem::file_size(file) == 0) {
        throw std::runtime_error(std::format("there is no backup or database at {}", file.string()));
    }
    create_data_directory(options.data_directory);
    const platform::FileLock lock = lock_data_directory(options);

    // The backup is copied first, so that it can be migrated without modifying the original.
    const std::filesystem::path temporary_directory =
        options.data_directory / std::format("restoring-{}", to_hex(generate_random_bytes(4)));
    const ScopeExit remove_temporary_directory = make_scope_exit([&temporary_directory] {
        std::error_code ignored;
        std::filesystem::remove_all(temporary_directory, ignored);
    });
    const auto pending = file.filename() == "stampede.db" ? read_spool({.data_directory = file.parent_path()})
                                                          : std::vector<DatedRecord>();
    back_up_database(*sql::open_sqlite_read_only(file), temporary_directory / "copy.db");
    const auto source = sql::open_sqlite(temporary_directory / "copy.db");
    migrate_schema(*source, temporary_directory);
    store_pending_records(*source, pending);
    const auto target = open_admin_database(options, CreatePolicy::always);
    target->run_bulk([&] { copy_database(*source, *target); });
    std::println("Restored {} runs, and the server's key. Start the server, or restart each one of a fleet.",
                 source->query_row<std::int64_t>("SELECT COUNT(*) FROM runs"));
}

void run_export(const Options& options, Arguments /*arguments*/) {
    const auto pending = read_spool(options.get_storage_location());
    for_each_run(*open_admin_database(options), pending, [](const StoredRun& run) {
        json::object line = make_run_resource(run);
        line["replay_hex"] = to_hex(run.replay);
        std::println("{}", json::serialize(line));
    });
    if (std::fflush(stdout) != 0)
        throw std::system_error(platform::get_last_error(), "cannot write the output");
}

void run_verify(const Options& options, Arguments /*arguments*/) {
    const PendingRecords pending = read_pending_records(options.get_storage_location().get_spool_directory());
    const VerificationReport report = verify_runs(*open_admin_database(options), pending.records);
    for (const std::string& error : pending.errors) std::println("{}", sanitise_text(error));
    for (const std::string& failure : report.failures) std::println("{}", failure);
    if (!report.failures.empty())
        throw std::runtime_error(
            std::format("{} of {} runs do not verify", report.failures.size(), report.run_count));
    if (!pending.errors.empty()) {
        throw std::runtime_error(std::format("{} runs verify, but {} spool files cannot be read in full",
                                             report.run_count, pending.errors.size()));
    }
    std::println("All {} runs verify.", report.run_count);
}

void run_health_check(const Options& options, Arguments /*arguments*/) {
    const auto server_info = io::ServerInfoFile::read_file_in(options.data_directory);
    const Address address =
        server_info ? unwrap_or_throw(parse_address(server_info->address))
                    : PublicEndpoints{options.bind.value_or(IpAddress{}), options.port}.get_local_address();
    unwrap_or_throw(probe_health(address));
    std::println("The server at {} is healthy.", address.format_authority());
}

constexpr auto all_commands = std::to_array<AdminCommand>({
    {"backup", {"FILE"}, "Copy everything to a new file, also while the server runs", run_backup},
    {"restore",
     {"FILE"},
     "Fill an empty database from a backup or another server's data directory",
     run_restore},
    {"export", {}, "Print every run as a line of JSON", run_export},
    {"players",
     {"[TEXT]"},
     "List the newest players, or those whose name contains TEXT",
     run_list_players,
     CommandKind::listing},
    {"bans",
     {"[TEXT]"},
     "List the banned players, or those whose name contains TEXT",
     run_list_bans,
     CommandKind::listing},
    {"runs",
     {"[PLAYER]"},
     "List the latest runs, of everyone or of one player",
     run_list_runs,
     CommandKind::listing},
    {"suspects",
     {"[PLAYER]"},
     "List runs whose timing is too regular for a person",
     run_list_suspects,
     CommandKind::listing},
    {"blocked-words", {}, "List the blocked words", run_list_blocked_words, CommandKind::listing},
    {"moderation-log",
     {},
     "List the latest moderation commands",
     run_list_moderation_log,
     CommandKind::listing},
    {"ban", {"PLAYER"}, "Ban a player's key, and hide their runs", run_ban, CommandKind::ban},
    {"unban", {"PLAYER"}, "Lift a ban, and show the player's runs again", run_unban},
    {"rename", {"PLAYER", "[NEW_NAME]"}, "Replace a player's name, and keep their records", run_rename},
    {"free-name", {"PLAYER"}, "Take a name from its owner", run_free_name, CommandKind::destructive},
    {"transfer",
     {"PLAYER", "NEW_PLAYER"},
     "Give a player's name and records to the key of NEW_PLAYER",
     run_transfer,
     CommandKind::destructive},
    {"remove-run", {"RUN"}, "Remove one run, given its id or URL", run_remove_run, CommandKind::destructive},
    {"erase", {"PLAYER"}, "Remove a player and all of their runs", run_erase, CommandKind::destructive},
    {"mark-bot", {"PLAYER"}, "Move a player to the bots' boards", run_mark_bot, CommandKind::destructive},
    {"unmark-bot", {"PLAYER"}, "Move a marked player back to the people's boards", run_unmark_bot},
    {"block-word",
     {"WORD"},
     "Refuse a word in names and chat; *WORD* also matches inside words",
     run_block_word},
    {"unblock-word", {"WORD"}, "Allow a blocked word again", run_unblock_word},
    {"verify", {}, "Replay every stored run, and list those that differ", run_verify},
    {"health", {}, "Exit with 0 only if the server is answering", run_health_check},
});

}  // namespace

std::span<const AdminCommand> get_admin_commands() {
    return all_commands;
}

void run_admin_command(const AdminCommand& command, const Options& options, Arguments arguments) {
    const ScopeExit fix_ownership =
        make_scope_exit([&options] { chown_server_files(options.data_directory); });
    command.run(options, arguments);
}

}  // namespace stampede::server
