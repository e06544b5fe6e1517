#include <algorithm>
#include <array>
#include <format>
#include <limits>
#include <utility>

#include <boost/json/value.hpp>

#include "common/util/format.hpp"
#include "common/util/overloaded.hpp"
#include "common/util/text.hpp"
#include "server/leaderboard/name_search.hpp"
#include "server/storage/calendar.hpp"
#include "server/web/resources.hpp"

namespace stampede::server {
namespace {

/// Indexed by `BoardSelection::Period`.
constexpr std::array<std::string_view, 6> period_names{"all", "week", "day", "daily", "course", "rating"};
constexpr std::array<std::string_view, 2> player_kinds{"humans", "bots"};
constexpr std::int64_t max_parameter = std::numeric_limits<std::int32_t>::max();

struct EntryPage {
    std::vector<BoardEntry> entries;
    /// The `before` and `after` parameters of the adjacent pages; null if there is no such page.
    json::value previous;
    json::value next;
    std::vector<AbsentPlayer> absent_players;
};

std::optional<Cursor> parse_cursor(const Query& query, const char* name) {
    const auto text = query.get_text(name);
    if (!text) return std::nullopt;
    const std::size_t separator_index = text->find('.');
    const auto merit = parse_number<int>(text->substr(0, separator_index));
    const auto run = separator_index == std::string::npos
                         ? std::nullopt
                         : parse_number<std::int64_t>(text->substr(separator_index + 1));
    if (!merit || !run) Query::reject_parameter(name, "it must be the 'next' or 'previous' of another page");
    return Cursor{*merit, *run};
}

std::string format_cursor(Cursor cursor) {
    return std::format("{}.{}", cursor.merit, cursor.run);
}

/// The cursors of a search are offsets.
EntryPage load_search_page(sql::Database& database, const Query& query, const Board& board,
                           const std::string& text, int limit) {
    auto offset = static_cast<int>(
        query.get_number(query.get_text("after") ? "after" : "offset", 0, 0, max_search_offset));
    if (const auto end = static_cast<int>(query.get_number("before", 0, 1, max_search_offset)); end > 0) {
        offset = std::max(end - limit, 0);
        limit = end - offset;
    }
    EntryPage page{search_board(database, board, text, offset, limit + 1)};
    if (std::ssize(page.entries) > limit) {
        page.entries.pop_back();
        if (offset + limit <= max_search_offset) page.next = std::to_string(offset + limit);
    }
    if (offset > 0) {
        page.previous = std::to_string(offset);
    } else {
        page.absent_players = search_other_boards(database, text, page.entries);
    }
    return page;
}

EntryPage load_ranking_page(sql::Database& database, Ranking& ranking, const Query& query, int limit) {
    const PlayerId marked_player = parse_marked_player(query);
    const std::int64_t offset = query.get_number("offset", 0, 0, max_parameter);
    EntryPage page;
    // One entry beyond `limit` is loaded, to detect whether there is a next page.
    if (const auto after = parse_cursor(query, "after")) {
        page.entries = ranking.load_after(*after, limit + 1);
    } else if (const auto before = parse_cursor(query, "before")) {
        page.entries = ranking.load_before(*before, limit);
        if (!page.entries.empty() && !ranking.load_after(page.entries.back().cursor, 1).empty())
            page.next = format_cursor(page.entries.back().cursor);
        if (page.entries.empty() && ranking.size() > 0) page.next = format_cursor({});
    } else if (marked_player != 0) {
        page.entries = ranking.load_around(marked_player, limit / 2, limit + 1);
        if (page.entries.empty()) {
            if (const auto player = find_player_by_id(database, marked_player); player && !player->is_hidden)
                page.absent_players = {{player->id, player->name, load_main_bests(database, player->id)}};
            return page;
        }
    } else {
        page.entries = ranking.load_from_offset(offset, limit + 1);
    }
    if (std::ssize(page.entries) > limit) {
        page.entries.pop_back();
        page.next = format_cursor(page.entries.back().cursor);
    }
    // Past the end, the previous page is the last one.
    const Cursor first =
        page.entries.empty() ? Cursor{std::numeric_limits<int>::max()} : page.entries.front().cursor;
    if ((!page.entries.empty() || page.next.is_null()) && ranking.find_preceding(first))
        page.previous = format_cursor(first);
    return page;
}

std::uint64_t parse_seed(const Query& query) {
    const auto seed = parse_number<std::uint64_t>(query.get_text("seed").value_or(""));
    if (!seed) Query::reject_parameter("seed", "a course's board needs its seed, a whole number");
    return *seed;
}

json::object make_entry_resource(const BoardEntry& entry, const Board& board) {
    json::object resource{{"rank", entry.rank}, {"name", entry.name}, {"player_id", entry.player}};
    if (board.is_rating()) {
        resource["rating"] = entry.value;
        resource["result"] = std::to_string(entry.value);
        return resource;
    }
    resource["score"] = entry.score;
    resource["time_ms"] = entry.time_ms > 0 ? json::value(entry.time_ms) : nullptr;
    resource["result"] = format_result({board.get_result_kind(), entry.value});
    resource["run_id"] = entry.run_id;
    resource["date"] = format_date(to_local_date(entry.timestamp));
    return resource;
}

}  // namespace

BoardSelection BoardSelection::from_summary(const BoardSummary& summary) {
    const Board& board = summary.board;
    return std::visit(
        Overloaded{[&](Board::AllTime) { return BoardSelection{board}; },
                   [&](Board::Week week) { return BoardSelection{board, Period::week, week.monday}; },
                   [&](Board::Day day) { return BoardSelection{board, Period::day, day.date}; },
                   [&](Board::Course) {
                       return BoardSelection{board, summary.daily_date ? Period::daily : Period::course,
                                             summary.daily_date};
                   },
                   [&](Board::SkillRating) { return BoardSelection{board, Period::rating}; }},
        board.period);
}

std::string BoardSelection::get_title() const {
    return BoardSummary{board, period == Period::daily ? date : std::nullopt}.get_title();
}

std::string BoardSelection::make_page_url(PlayerId marked_player) const {
    Parameters parameters = to_parameters();
    if (marked_player != 0) parameters["around"] = std::to_string(marked_player);
    return make_url("/boards", parameters);
}

Parameters BoardSelection::to_parameters() const {
    return {
        {"mode", std::string(sim::get_name(board.mode))},
        {"difficulty", std::string(sim::get_name(board.difficulty))},
        {"players", std::string(player_kinds.at(board.bots ? 1 : 0))},
        {"period", std::string(period_names.at(std::to_underlying(period)))},
        {"date", date ? format_date(*date) : ""},
        {"seed", period == Period::course ? std::to_string(std::get<Board::Course>(board.period).seed) : ""},
        {"rules", board.has_current_rules() ? "" : std::to_string(board.rules_version)}};
}

BoardSelection parse_board_selection(const RequestContext& context) {
    using Period = BoardSelection::Period;
    const Query& query = context.query;
    Board board{.mode = query.get_parsed("mode", parse_mode, sim::Mode::sprint),
                .difficulty = query.get_parsed("difficulty", parse_difficulty, sim::Difficulty::standard),
                .bots = query.get_choice("players", player_kinds) == 1};
    board.rules_version = static_cast<sim::RulesVersion>(
        query.get_number("rules", board.rules_version, 1, board.rules_version));
    const auto period = static_cast<Period>(query.get_choice("period", period_names));
    const Date today = get_current_date();
    const Date requested_date = query.get_date("date").value_or(today);

    std::optional<Date> date;
    if (period == Period::week || period == Period::day || period == Period::daily) {
        // The response must not depend on a future daily seed.
        if (requested_date > today)
            Query::reject_parameter("date", std::format("{} has not come yet", format_date(requested_date)));
        date = period == Period::week ? get_week_start(requested_date) : requested_date;
    }
    switch (period) {
        case Period::all: break;
        case Period::week: board.period = Board::Week{*date}; break;
        case Period::day: board.period = Board::Day{*date}; break;
        case Period::daily:
            board.period = Board::Course{derive_daily_seed(context.config.secret, *date)};
            break;
        case Period::course: board.period = Board::Course{parse_seed(query)}; break;
        case Period::rating: board.period = Board::SkillRating{}; break;
    }
    return {board, period, date};
}

PlayerId parse_marked_player(const Query& query) {
    return query.get_number("around", 0, 1, max_parameter);
}

json::object make_board_resource(sql::Database& database, const Query& query, const BoardSelection& selection,
                                 PageLimits limits) {
    const auto search = query.get_text("q");
    const auto limit = static_cast<int>(
        query.get_number("limit", search ? limits.search_size : limits.board_size, 1, limits.max_size));
    Ranking ranking(database, selection.board);
    const EntryPage page = search ? load_search_page(database, query, selection.board, *search, limit)
                                  : load_ranking_page(database, ranking, query, limit);

    json::array entries;
    for (const BoardEntry& entry : page.entries)
        entries.emplace_back(make_entry_resource(entry, selection.board));
    json::array elsewhere;
    for (const AbsentPlayer& player : page.absent_players)
        elsewhere.push_back({{"player_id", player.player},
                             {"name", player.name},
                             {"bests", make_bests_resource(player.bests)}});
    json::object resource{{"title", selection.get_title()},
                          {"total", ranking.size()},
                          {"previous", page.previous},
                          {"next", page.next}};
    resource["entries"] = std::move(entries);
    resource["elsewhere"] = std::move(elsewhere);
    return resource;
}

json::array make_board_links(std::span<const BoardSummary> summaries) {
    json::array links;
    for (const BoardSummary& summary : summaries) {
        links.push_back({{"game", summary.board.get_game_title()},
                         {"total", summary.entry_count},
                         {"board_url", BoardSelection::from_summary(summary).make_page_url()}});
    }
    return links;
}

json::array make_bests_resource(std::span<const PlayerBest> bests) {
    json::array resources;
    for (const auto& [summary, entry] : bests) {
        resources.push_back({{"board", summary.get_title()},
                             {"board_url", BoardSelection::from_summary(summary).make_page_url(entry.player)},
                             {"rank", entry.rank},
                             {"result", format_result({summary.board.get_result_kind(), entry.value})},
                             {"run_id", entry.run_id.empty() ? json::value() : json::value(entry.run_id)}});
    }
    return resources;
}

}  // namespace stampede::server
