#include "server/leaderboard/cup_schedule.hpp"

#include <array>
#include <format>
#include <ranges>
#include <vector>

#include "common/protocol/constants.hpp"
#include "common/util/address.hpp"
#include "common/util/text.hpp"

namespace stampede::server {
namespace {

Result<std::optional<std::chrono::weekday>> parse_schedule_day(std::string_view text) {
    constexpr std::array<std::string_view, 7> names{"sunday",   "monday", "tuesday", "wednesday",
                                                    "thursday", "friday", "saturday"};
    const std::string day = fold_case(trim_whitespace(text));
    if (day == "daily") return std::nullopt;
    for (unsigned index = 0; index < names.size(); ++index) {
        if (day == names.at(index) || day == names.at(index).substr(0, 3)) return std::chrono::weekday(index);
    }
    return make_error(std::format("'{}' is not a day; choose mon to sun, or daily", sanitise_text(text)));
}

}  // namespace

Timestamp CupSchedule::find_next_start(Timestamp timestamp) const {
    for (Date date = to_local_date(timestamp);; date += std::chrono::days(1)) {
        if (weekday && std::chrono::weekday(date) != *weekday) continue;
        if (const Timestamp start = to_timestamp(date, time_of_day); start > timestamp) return start;
    }
}

Result<CupSchedule> parse_cup_schedule(std::string_view text) {
    const auto parts = text | std::views::split(':') | std::ranges::to<std::vector<std::string>>();
    if (parts.size() < 4 || parts.size() > 6)
        return make_error("write CODE:DAY:HH:MM[:FORMAT[:RACES]], such as FRIDAY:fri:16:00");
    const auto code = parse_lobby_code(parts[0]);
    if (!code) return make_error(code.error());
    const auto weekday = parse_schedule_day(parts[1]);
    if (!weekday) return make_error(weekday.error());
    const unsigned hour = parse_number<unsigned>(parts[2]).value_or(24);
    const unsigned minute = parse_number<unsigned>(parts[3]).value_or(60);
    if (hour > 23 || minute > 59) {
        return make_error(std::format("'{}:{}' is not a time from 00:00 to 23:59", sanitise_text(parts[2]),
                                      sanitise_text(parts[3])));
    }
    const auto format = protocol::parse_cup_format(parts.size() > 4 ? parts[4] : "points");
    if (!format) return make_error(format.error());
    CupSchedule schedule{*code, *weekday, std::chrono::minutes(hour * 60 + minute), {.format = *format}};
    if (parts.size() > 5) {
        schedule.settings.races = parse_number<int>(parts[5]);
        if (!schedule.settings.races)
            return make_error(std::format("'{}' is not a number of races", sanitise_text(parts[5])));
    }
    return protocol::validate_cup_settings(schedule.settings, protocol::max_seats).transform([&] {
        return schedule;
    });
}

}  // namespace stampede::server
