// The server's options, each described once.
#include <algorithm>
#include <format>

#include <boost/algorithm/string/split.hpp>

#include "common/util/format.hpp"
#include "common/util/text.hpp"
#include "server/app/options.hpp"
#include "server/storage/sql.hpp"

namespace stampede::server {
namespace {

using Text = const std::string&;

template <typename Target>
Result<> set_number(Target& target, Text text, int min_value, int max_value) {
    const auto number = parse_number<int>(text);
    if (!number || *number < min_value || *number > max_value) {
        return make_error(std::format("'{}' is not a whole number from {} to {}", sanitise_text(text),
                                      min_value, max_value));
    }
    target = static_cast<Target>(*number);
    return {};
}

template <typename Target, typename Value>
Result<> assign_result(Target& target, Result<Value> value) {
    return value.transform([&](const Value& parsed) { target = parsed; });
}

template <typename Target>
Result<> set_text(Target& target, Text text) {
    target = text;
    return {};
}

template <typename Value>
Result<> append_result(std::vector<Value>& target, Result<Value> value) {
    return value.transform([&](const Value& parsed) { target.push_back(parsed); });
}

Result<> add_lobby(Options& options, Text text) {
    std::vector<std::string> parts;
    boost::split(parts, text, [](char character) { return character == ':'; });
    if (parts.size() > 4) return make_error("write CODE[:MODE[:DIFFICULTY[:private]]]");
    LobbyConfig lobby{.kind = protocol::LobbyKind::standing,
                      .settings = {.seats = protocol::max_seats, .listed = parts.size() < 4}};
    auto result = assign_result(lobby.code, parse_lobby_code(parts[0]));
    if (result && parts.size() > 1) result = assign_result(lobby.settings.mode, parse_mode(parts[1]));
    if (result && parts.size() > 2)
        result = assign_result(lobby.settings.difficulty, parse_difficulty(parts[2]));
    if (!result) return result;
    if (parts.size() > 3 && fold_case(trim_whitespace(parts[3])) != "private")
        return make_error("only 'private' can follow the difficulty");
    if (std::ranges::contains(options.standing_lobbies, lobby.code, &LobbyConfig::code)) {
        return make_error(std::format("the code {} is given twice", lobby.code));
    }
    options.standing_lobbies.push_back(std::move(lobby));
    return {};
}

/// Follows `add_lobby` in `option_specs`, so that every standing lobby is known.
Result<> add_cup_schedule(Options& options, Text text) {
    auto schedule = parse_cup_schedule(text);
    if (!schedule) return make_error(schedule.error());
    const auto lobby = std::ranges::find(options.standing_lobbies, schedule->code, &LobbyConfig::code);
    if (lobby == options.standing_lobbies.end())
        return make_error(std::format("{0} is not a standing lobby; add --lobby {0}", schedule->code));
    schedule->is_listed = lobby->settings.listed;
    options.cup_schedules.push_back(std::move(*schedule));
    return {};
}

Result<> set_database(Options& options, Text text) {
    options.database = trim_whitespace(text);
    if (sql::is_postgres(options.database)) return sql::validate_postgres_url(options.database);
    return make_error(
        "it must be a postgresql:// URL; for SQLite leave it out, and choose the directory with --data");
}

Result<> set_downloads(Options& options, Text text) {
    options.downloads = trim_whitespace(text);
    if (options.downloads.starts_with("https://") || options.downloads.starts_with("http://")) return {};
    return make_error("it must be an http:// or https:// URL");
}

Result<> set_log_format(Options& options, Text text) {
    const std::string format = fold_case(trim_whitespace(text));
    options.json_logs = format == "json";
    if (options.json_logs || format == "text") return {};
    return make_error(std::format("'{}' is neither text nor json", sanitise_text(text)));
}

Result<> set_access(Options& options, Text text) {
    const std::string access = fold_case(trim_whitespace(text));
    options.open_access = access == "open";
    if (options.open_access || access == "inherit") return {};
    return make_error("it must be 'inherit' or 'open'");
}

Result<> set_drain(Options& options, Text text) {
    int seconds = 0;
    return set_number(seconds, text, 0, 3600).transform([&] {
        options.drain_timeout = std::chrono::seconds(seconds);
    });
}

constexpr auto option_specs = std::to_array<OptionSpec>({
    {"port", "PORT", "For TCP and UDP (7465); 0 takes any free one",
     [](Options& options, Text text) { return set_number(options.port, text, 0, 65'535); }},
    {"bind", "ADDRESS", "Listen on this address only",
     [](Options& options, Text text) { return assign_result(options.bind, parse_ip(text)); }},
    {"data", "DIR", "Where the database and the spool are kept",
     [](Options& options, Text text) { return set_text(options.data_directory, text); }},
    {"database", "URL", "A postgresql:// URL, to share with other servers", set_database},
    {"public-address", "HOST[:PORT]", "What players dial; the first is the invitation",
     [](Options& options, Text text) { return append_result(options.public_addresses, parse_address(text)); },
     true},
    {"trusted-proxy", "ADDRESS[/BITS]", "A proxy whose forwarded addresses are trusted",
     [](Options& options, Text text) { return append_result(options.trusted_proxies, parse_subnet(text)); },
     true},
    {"certificate", "FILE", "A PEM certificate chain from an authority; reloaded when it changes",
     [](Options& options, Text text) { return set_text(options.tls.certificate, text); }},
    {"key", "FILE", "Its PEM private key, if that is a separate file",
     [](Options& options, Text text) { return set_text(options.tls.key, text); }},
    {"password", "TEXT", "Needed for racing, pages, API and replays",
     [](Options& options, Text text) {
         return set_text(options.password, std::string(trim_whitespace(text)));
     }},
    {"access", "inherit|open",
     "Without --password: keep the data's last password, or serve it to anyone (inherit)", set_access},
    {"lobby", "CODE[:MODE[:DIFFICULTY[:private]]]", "A standing lobby", add_lobby, true},
    {"cup", "CODE:DAY:HH:MM[:FORMAT[:RACES]]", "A cup in a standing lobby, weekly (mon to sun) or daily",
     add_cup_schedule, true},
    {"announce", "NAME", "Announce the server on the local network",
     [](Options& options, Text text) { return assign_result(options.announce, parse_player_name(text)); }},
    {"downloads", "URL", "Where the join page sends people for the game", set_downloads},
    {"update-rate", "N", "Updates a second (30, falling to 10 as the server fills)",
     [](Options& options, Text text) { return set_number(options.update_rate.emplace(), text, 5, 60); }},
    {"threads", "N", "Threads that run races (half of the cores)",
     [](Options& options, Text text) { return set_number(options.threads, text, 1, 64); }},
    {"max-players", "N", "Players at once (10000)",
     [](Options& options, Text text) { return set_number(options.max_players, text, 1, 1'000'000); }},
    {"max-lobbies", "N", "Lobbies at once (5000)",
     [](Options& options, Text text) { return set_number(options.max_lobbies, text, 1, 500'000); }},
    {"max-per-address", "N", "Connections from one address (no limit once logged in)",
     [](Options& options, Text text) {
         return set_number(options.max_per_address.emplace(), text, 1, 1'000'000);
     }},
    {"drain", "SECONDS", "On SIGTERM, let races finish for this long (0)", set_drain},
    {"log-format", "text|json", "How the log is written (text)", set_log_format},
});

}  // namespace

std::span<const OptionSpec> get_option_specs() {
    return option_specs;
}

}  // namespace stampede::server
