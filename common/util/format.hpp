// Parsing and formatting of game terms, shared by every program.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/sim/run_result.hpp"
#include "common/util/result.hpp"

namespace stampede {

/// Both parsers are case-insensitive. The error lists the valid values.
Result<sim::Mode> parse_mode(std::string_view text);
Result<sim::Difficulty> parse_difficulty(std::string_view text);

/// "Sprint, standard"
std::string format_game(sim::Mode mode, sim::Difficulty difficulty);
/// "1:00.067"
std::string format_time(int milliseconds);
/// "1043 (+43)"
std::string format_rating(int rating, int change);
/// "1st", "12th"
std::string format_ordinal(std::int64_t number);
/// "1:00.067" or "did not finish" for a time, and "1234" for a score.
std::string format_result(sim::RunResult result);
Result<std::uint64_t> parse_seed(std::string_view text);

}  // namespace stampede
