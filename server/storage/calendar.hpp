// Wall-clock times and dates. Local ones follow the TZ environment variable.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace stampede::server {

/// Stored as Unix seconds.
using Timestamp = std::chrono::sys_seconds;
/// A calendar date in the server's time zone. Stored as YYYY-MM-DD.
using Date = std::chrono::sys_days;

Timestamp get_current_timestamp();
Date get_current_date();
Date to_local_date(Timestamp timestamp);
/// A local time that occurs twice gives the first, and one that is skipped gives the time that replaces it.
Timestamp to_timestamp(Date date, std::chrono::minutes time_of_day);
/// The Monday on or before `date`.
Date get_week_start(Date date);

/// Accepts only a valid date in the form YYYY-MM-DD.
std::optional<Date> parse_date(std::string_view text);
/// "2027-01-02"
std::string format_date(Date date);
/// "2027-01-02 14:05"
std::string format_local_time(Timestamp timestamp);
/// "2027-01-02T13:05:09Z"
std::string format_utc_time(Timestamp timestamp);

}  // namespace stampede::server
