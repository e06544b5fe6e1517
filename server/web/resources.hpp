// Builds the site's resources as JSON. The API serialises them, and the pages render them through templates.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <boost/json/object.hpp>

#include "server/leaderboard/board_directory.hpp"
#include "server/leaderboard/history.hpp"
#include "server/leaderboard/players.hpp"
#include "server/web/query.hpp"
#include "server/web/site.hpp"

namespace stampede::server {

namespace json = boost::json;

/// The inputs of a route handler.
struct RequestContext {
    const SiteConfig& config;
    const HttpRequest& request;
    const Query& query;
    sql::Database& database;
    const protocol::LobbyList& lobbies;
    /// The path segment that matched `{id}`.
    std::string id;
};

/// A board, as selected by a request's parameters.
struct BoardSelection {
    /// The values of the `period` parameter. `daily` is the `course` board of a date's daily seed.
    enum class Period : std::uint8_t { all, week, day, daily, course, rating };

    Board board;
    Period period = Period::all;
    /// Set for `week`, `day` and `daily`.
    std::optional<Date> date;

    [[nodiscard]] static BoardSelection from_summary(const BoardSummary& summary);
    [[nodiscard]] Parameters to_parameters() const;
    [[nodiscard]] std::string get_title() const;
    /// The URL of the board's page, around `marked_player` unless that is 0. The fragment #marked scrolls to
    /// that row.
    [[nodiscard]] std::string make_page_url(PlayerId marked_player = 0) const;
};

inline constexpr int default_page_size = 50;

/// The defaults of the `limit` parameter, and its maximum.
struct PageLimits {
    int board_size = default_page_size;
    int search_size = 20;
    int max_size = default_page_size;
};

/// One page of a player's runs.
struct PlayerHistory {
    PlayerInfo player;
    /// Newest first.
    std::vector<StoredRun> runs;
    bool has_newer = false;
    bool has_older = false;
};

BoardSelection parse_board_selection(const RequestContext& context);
/// The `around` parameter, or 0.
PlayerId parse_marked_player(const Query& query);
/// The page of entries that `query` selects.
json::object make_board_resource(sql::Database& database, const Query& query, const BoardSelection& selection,
                                 PageLimits limits);
/// The title, size and URL of each of `summaries`.
json::array make_board_links(std::span<const BoardSummary> summaries);
json::array make_bests_resource(std::span<const PlayerBest> bests);

/// These throw an `HttpError` with status 404 for an unknown id.
StoredRun require_run(const RequestContext& context);
json::object make_race_resource(sql::Database& database, const std::string& id);
PlayerHistory load_player_history(const RequestContext& context);

json::object make_player_resource(const RequestContext& context, const PlayerHistory& history);
json::object make_run_resource(const StoredRun& run);
json::object make_recent_resource(const RequestContext& context);
json::object make_lobbies_resource(const RequestContext& context);
json::object make_daily_resource(const RequestContext& context);
/// The replay of every run of the race, in order of place.
json::object make_replays_resource(const RequestContext& context);
/// The simulated position of every runner in the run's race, for each tick of one 10-second chunk.
json::object make_playback_resource(const RequestContext& context);

}  // namespace stampede::server
