// Formats a BoardPage for the boards screen and for stampede-cli.
#pragma once

#include <array>
#include <format>
#include <string>
#include <utility>

#include "common/protocol/messages.hpp"
#include "common/util/format.hpp"

namespace stampede::client {

/// Indexed by `protocol::BoardQuery::Span`.
inline constexpr std::array span_names{"all", "week", "day", "daily", "rating"};
inline constexpr std::array span_titles{"all time", "this week", "today", "daily course", "skill rating"};

inline std::string format_board_title(const protocol::BoardQuery& query) {
    if (query.span == protocol::BoardQuery::Span::rating) return "Skill rating";
    return std::format("{}{}: {}", format_game(query.mode, query.difficulty), query.bots ? ", bots" : "",
                       span_titles.at(std::to_underlying(query.span)));
}

inline std::string format_board_result(const protocol::BoardPage::Entry& entry,
                                       const protocol::BoardQuery& query) {
    if (query.span == protocol::BoardQuery::Span::rating) return std::to_string(entry.value);
    return format_result({query.mode, entry.value});
}

}  // namespace stampede::client
