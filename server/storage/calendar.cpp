#include "server/storage/calendar.hpp"

#include <ctime>
#include <format>

#include "common/util/text.hpp"

namespace stampede::server {
namespace {

/// Uses the C library, because `std::chrono::current_zone` ignores the TZ variable.
std::chrono::seconds get_utc_offset(Timestamp timestamp) {
    const std::time_t unix_time = timestamp.time_since_epoch().count();
    std::tm fields{};
    localtime_r(&unix_time, &fields);
    return std::chrono::seconds(fields.tm_gmtoff);
}

}  // namespace

Timestamp get_current_timestamp() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

Date get_current_date() {
    return to_local_date(get_current_timestamp());
}

Date to_local_date(Timestamp timestamp) {
    return std::chrono::floor<std::chrono::days>(timestamp + get_utc_offset(timestamp));
}

Timestamp to_timestamp(Date date, std::chrono::minutes time_of_day) {
    const Timestamp local_time = date + time_of_day;
    const auto offset_before = get_utc_offset(local_time - std::chrono::days(1));
    const auto offset_after = get_utc_offset(local_time + std::chrono::days(1));
    const bool is_after_change = get_utc_offset(local_time - offset_before) != offset_before &&
                                 get_utc_offset(local_time - offset_after) == offset_after;
    return local_time - (is_after_change ? offset_after : offset_before);
}

Date get_week_start(Date date) {
    return date - (std::chrono::weekday(date) - std::chrono::Monday);
}

std::optional<Date> parse_date(std::string_view text) {
    if (text.size() != std::string_view("YYYY-MM-DD").size()) return std::nullopt;
    const std::chrono::year_month_day date(
        std::chrono::year(parse_number<int>(text.substr(0, 4)).value_or(0)),
        std::chrono::month(parse_number<unsigned>(text.substr(5, 2)).value_or(0)),
        std::chrono::day(parse_number<unsigned>(text.substr(8)).value_or(0)));
    if (!date.ok() || format_date(date) != text) return std::nullopt;
    return date;
}

std::string format_date(Date date) {
    // Several dates are formatted for each stored run, and integers format faster than "{:%F}".
    const std::chrono::year_month_day fields(date);
    return std::format("{:04}-{:02}-{:02}", static_cast<int>(fields.year()),
                       static_cast<unsigned>(fields.month()), static_cast<unsigned>(fields.day()));
}

std::string format_local_time(Timestamp timestamp) {
    return std::format("{:%F %R}", timestamp + get_utc_offset(timestamp));
}

std::string format_utc_time(Timestamp timestamp) {
    return std::format("{:%FT%TZ}", timestamp);
}

}  // namespace stampede::server
