#include "server/app/admin_listings.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <print>
#include <ranges>
#include <string>
#include <vector>

#include "common/io/program.hpp"
#include "common/unicode/search_key.hpp"
#include "common/util/format.hpp"
#include "common/util/text.hpp"
#include "server/app/admin_context.hpp"
#include "server/leaderboard/moderation_log.hpp"
#include "server/leaderboard/name_search.hpp"
#include "server/leaderboard/player_selector.hpp"
#include "server/leaderboard/run_removal.hpp"
#include "server/leaderboard/timing_analysis.hpp"
#include "server/storage/access.hpp"

namespace stampede::server {
namespace {

using TableRow = std::vector<std::string>;

/// Prints at most `limit` of `rows` in aligned columns, and says if there are more.
void print_table(const TableRow& header, std::vector<TableRow> rows, int limit) {
    if (rows.empty()) return std::println("There are none.");
    const bool is_truncated = std::ssize(rows) > limit;
    if (is_truncated) rows.resize(static_cast<std::size_t>(limit));
    rows.insert(rows.begin(), header);
    std::vector<int> widths(header.size());
    for (const TableRow& row : rows) {
        for (const auto& [width, cell] : std::views::zip(widths, row))
            width = std::max(width, get_display_width(cell));
    }
    for (const TableRow& row : rows) {
        std::string line;
        for (const auto& [width, cell] : std::views::zip(widths, row))
            line += cell + std::string(static_cast<std::size_t>(width - get_display_width(cell) + 2), ' ');
        std::println("{}", sanitise_text(trim_whitespace(line)));
    }
    if (is_truncated) std::println("There are more than {}; raise --limit to see them.", limit);
}

void print_players(std::span<const PlayerInfo> players, int limit) {
    std::vector<TableRow> rows;
    for (const PlayerInfo& player : players) {
        std::vector<std::string> flags;
        if (player.banned) flags.emplace_back("banned");
        if (player.is_hidden) flags.emplace_back("hidden");
        if (player.is_bot) flags.emplace_back("marked as a bot");
        rows.push_back({std::to_string(player.id), player.hex_key.substr(0, key_prefix_length),
                        format_local_time(player.joined_at), std::to_string(player.run_count), player.name,
                        join_text(flags, ", ")});
    }
    print_table({"ID", "KEY", "JOINED", "RUNS", "NAME", "STATUS"}, std::move(rows), limit);
}

const TableRow& get_run_header() {
    static const TableRow header{"RUN", "ENDED", "GAME", "RESULT", "ID", "NAME"};
    return header;
}

TableRow make_run_row(const StoredRun& run) {
    return {run.id,
            format_local_time(run.timestamp),
            run.facts.make_board({}).get_game_title(),
            format_result(run.facts.get_result()),
            std::to_string(run.player),
            run.name};
}

}  // namespace

void run_list_players(const Options& options, const AdminArguments& arguments) {
    const auto database = open_admin_database(options);
    const std::string text = sanitise_text(arguments.values[0]);
    if (text.empty())
        return print_players(load_newest_players(*database, arguments.limit + 1), arguments.limit);
    std::vector<PlayerInfo> players;
    if (const auto selected = select_player(*database, text)) players.push_back(*selected);
    for (const PlayerId id : search_players(*database, text, arguments.limit + 1)) {
        const auto player = find_player_by_id(*database, id);
        if (player && (players.empty() || players.front().id != id)) players.push_back(*player);
    }
    print_players(players, arguments.limit);
}

void run_list_bans(const Options& options, const AdminArguments& arguments) {
    const std::string key = compute_search_key(sanitise_text(arguments.values[0]));
    auto players = load_banned_players(*open_admin_database(options));
    std::erase_if(
        players, [&key](const PlayerInfo& player) { return !compute_search_key(player.name).contains(key); });
    print_players(players, arguments.limit);
}

void run_list_runs(const Options& options, const AdminArguments& arguments) {
    const auto database = open_admin_database(options);
    const auto runs =
        arguments.values[0].empty()
            ? load_recent_runs(*database, arguments.limit + 1)
            : load_player_runs(*database, unwrap_or_throw(select_player(*database, arguments.values[0])).id,
                               std::numeric_limits<std::int64_t>::max(), arguments.limit + 1);
    print_table(get_run_header(), runs | std::views::transform(make_run_row) | std::ranges::to<std::vector>(),
                arguments.limit);
}

void run_list_suspects(const Options& options, const AdminArguments& arguments) {
    const auto database = open_admin_database(options);
    const auto runs = arguments.values[0].empty()
                          ? load_prominent_runs(*database)
                          : load_all_player_runs(
                                *database, unwrap_or_throw(select_player(*database, arguments.values[0])).id);
    std::vector<TableRow> rows;
    for (const auto& [run, evidence] : find_suspect_runs(runs)) {
        rows.push_back(make_run_row(run));
        rows.back().append_range(
            TableRow{std::to_string(evidence.sample_count), std::format("{:.1f} ms", evidence.spread_ms)});
    }
    TableRow header = get_run_header();
    header.append_range(TableRow{"JUMPS", "SPREAD"});
    std::println(
        "Checked {}. These ranked as a person's, with take-offs that vary by less than {} ms over at least {} jumps:",
        format_run_count(std::ssize(runs)), max_suspect_spread_ms, min_timing_samples);
    print_table(header, rows, arguments.limit);
    if (!rows.empty())
        std::println(
            "This is evidence, not proof. Watch the runs; 'mark-bot id:ID' moves a player to the bots' boards.");
}

void run_list_blocked_words(const Options& options, const AdminArguments& arguments) {
    std::vector<TableRow> rows;
    for (const std::string& word : load_blocked_words(*open_admin_database(options))) rows.push_back({word});
    print_table({"WORD"}, std::move(rows), arguments.limit);
}

void run_list_moderation_log(const Options& options, const AdminArguments& arguments) {
    const auto database = open_admin_database(options);
    std::vector<TableRow> rows;
    for (const ModerationLogEntry& entry : load_moderation_log(*database, arguments.limit + 1)) {
        std::string subject;
        if (entry.player)
            subject = format_player(
                find_player_by_id(*database, *entry.player).value_or(PlayerInfo{*entry.player, "erased"}));
        rows.push_back({format_local_time(entry.timestamp), entry.action, subject, entry.detail});
    }
    print_table({"TIME", "COMMAND", "PLAYER", "DETAIL"}, std::move(rows), arguments.limit);
}

}  // namespace stampede::server
