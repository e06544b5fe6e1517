// Identifies a leaderboard, and selects the boards for a run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/sim/rule_set.hpp"
#include "common/sim/run_result.hpp"
#include "common/util/result.hpp"
#include "server/model/records.hpp"
#include "server/storage/calendar.hpp"

namespace stampede::server {

struct Board {
    struct AllTime {};
    struct Week {
        Date monday;
    };
    struct Day {
        Date date;
    };
    struct Course {
        std::uint64_t seed = 0;
    };
    /// There is one rating board, so the other fields do not apply to it.
    struct SkillRating {};
    using Period = std::variant<AllTime, Week, Day, Course, SkillRating>;

    Period period;
    sim::Mode mode = sim::Mode::sprint;
    sim::Difficulty difficulty = sim::Difficulty::standard;
    bool bots = false;
    sim::RulesVersion rules_version = sim::get_current_rule_set(mode).version;

    [[nodiscard]] bool is_rating() const { return std::holds_alternative<SkillRating>(period); }
    [[nodiscard]] bool has_current_rules() const {
        return rules_version == sim::get_current_rule_set(mode).version;
    }
    /// The key in the `boards` table, such as "week/2027-01-04/1/sprint/standard/humans".
    [[nodiscard]] std::string get_name() const;
    /// The inverse of `get_name`.
    [[nodiscard]] static std::optional<Board> parse_name(std::string_view name);
    /// The start of the names of all boards of `period`, such as "week/2027-01-04/".
    [[nodiscard]] static std::string get_name_prefix(const Period& period);
    /// "Sprint, standard, bots", followed by " (rules 1)" under earlier rules.
    [[nodiscard]] std::string get_game_title() const;
    /// "Sprint, standard: week of 2027-01-04"
    [[nodiscard]] std::string get_title() const;
    /// A rating is ordered like a score.
    [[nodiscard]] sim::RunResult::Kind get_result_kind() const {
        return is_rating() ? sim::RunResult::Kind::score : sim::RunResult::get_kind_for(mode);
    }
};

/// The attributes of a run that determine its boards and its rank on them.
struct RunFacts {
    sim::CourseSpec course;
    Seeding seeding = Seeding::fresh;
    protocol::EntrantKind kind = protocol::EntrantKind::person;
    Date day;
    sim::Outcome outcome;
    bool has_input = true;

    [[nodiscard]] sim::RunResult get_result() const { return {course.mode, outcome}; }
    /// The board for `period` with this run's mode, difficulty, kind of player and rules version.
    [[nodiscard]] Board make_board(Board::Period period) const {
        return {period, course.mode, course.difficulty, kind == protocol::EntrantKind::bot,
                course.rules_version};
    }
};

RunFacts make_run_facts(const RunRecord& run, Timestamp ended_at);

/// The boards that `run` is eligible for, of which its receipt names the first. The error is the reason that
/// it is unranked, for the player.
Result<std::vector<Board>> get_boards_for_run(const RunFacts& run);

}  // namespace stampede::server
