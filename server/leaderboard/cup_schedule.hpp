#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "common/protocol/cup.hpp"
#include "server/storage/calendar.hpp"

namespace stampede::server {

/// When a standing lobby runs a cup, in the server's time zone.
struct CupSchedule {
    std::string code;
    /// Nothing for every day.
    std::optional<std::chrono::weekday> weekday;
    std::chrono::minutes time_of_day{};
    protocol::CupSettings settings;
    /// Whether the lobby is public, so that pages may show `code`.
    bool is_listed = false;

    /// The first start that is later than `timestamp`.
    [[nodiscard]] Timestamp find_next_start(Timestamp timestamp) const;
};

/// Parses CODE:DAY:HH:MM[:FORMAT[:RACES]], where DAY is "daily", or a weekday's name or first three letters.
Result<CupSchedule> parse_cup_schedule(std::string_view text);

}  // namespace stampede::server
