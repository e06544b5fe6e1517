#include "server/leaderboard/game_boards.hpp"

#include <algorithm>
#include <format>

#include "common/util/format.hpp"
#include "common/util/text.hpp"
#include "server/leaderboard/name_search.hpp"

namespace stampede::server {
namespace {

constexpr int game_page_size = 10;

std::string format_search_notice(std::span<const AbsentPlayer> players) {
    if (players.empty()) return "";
    const PlayerBest& best = players.front().bests.front();
    return std::format("{} is not on this board, but is {} on {}.", players.front().name,
                       format_ordinal(best.entry.rank), best.summary.get_title());
}

}  // namespace

protocol::BoardPage load_board_page(sql::Database& database, const Board& board,
                                    const protocol::BoardQuery& query, PlayerId player) {
    protocol::BoardPage page{query};
    std::int64_t offset = std::int64_t{query.page} * game_page_size;
    // One more entry than a page is loaded, to detect whether there is a next page.
    std::vector<BoardEntry> entries;
    if (const std::string_view search = trim_whitespace(query.search); !search.empty()) {
        offset = std::clamp<std::int64_t>(offset, 0, max_search_offset);
        entries = search_board(database, board, search, static_cast<int>(offset), game_page_size + 1);
        if (offset == 0) page.notice = format_search_notice(search_other_boards(database, search, entries));
    } else {
        Ranking ranking(database, board);
        if (query.around_me) {
            const auto own_entry = ranking.find_entry(player);
            if (!own_entry) return page;
            offset += std::max<std::int64_t>(ranking.get_offset(*own_entry) - game_page_size / 2, 0);
        }
        entries = ranking.load_from_offset(offset, game_page_size + 1);
    }
    page.has_previous = offset > 0;
    page.has_next = std::ssize(entries) > game_page_size;
    if (page.has_next) entries.pop_back();
    for (const BoardEntry& entry : entries)
        page.entries.push_back({entry.rank, entry.name, entry.value, entry.run_id});
    return page;
}

}  // namespace stampede::server
