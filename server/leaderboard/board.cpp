#include "server/leaderboard/board.hpp"

#include <array>
#include <format>
#include <ranges>

#include "common/util/format.hpp"
#include "common/util/overloaded.hpp"
#include "common/util/text.hpp"

namespace stampede::server {
namespace {

/// The date or the seed; empty for a period that has neither.
std::string format_period_argument(const Board::Period& period) {
    return std::visit(Overloaded{[](Board::Week week) { return format_date(week.monday); },
                                 [](Board::Day day) { return format_date(day.date); },
                                 [](Board::Course course) { return std::to_string(course.seed); },
                                 [](auto) { return std::string(); }},
                      period);
}

/// Indexed by `Board::Period`.
constexpr std::array<std::string_view, 5> period_prefixes{"all", "week", "day", "course", "rating"};

std::optional<Board::Period> parse_period(std::string_view prefix, std::string_view argument) {
    const auto date = parse_date(argument);
    const auto seed = parse_number<std::uint64_t>(argument);
    for (const Board::Period& period : std::initializer_list<Board::Period>{
             Board::AllTime{}, Board::Week{date.value_or(Date())}, Board::Day{date.value_or(Date())},
             Board::Course{seed.value_or(0)}}) {
        if (period_prefixes.at(period.index()) == prefix && format_period_argument(period) == argument)
            return period;
    }
    return std::nullopt;
}

std::string format_rules_suffix(const Board& board) {
    return board.has_current_rules() ? "" : std::format(" (rules {})", board.rules_version);
}

}  // namespace

std::string Board::get_name_prefix(const Period& period) {
    return std::format("{}/{}/", period_prefixes.at(period.index()), format_period_argument(period));
}

std::string Board::get_name() const {
    if (is_rating()) return "rating";
    return std::format("{}{}/{}/{}/{}", get_name_prefix(period), rules_version, sim::get_name(mode),
                       sim::get_name(difficulty), bots ? "bots" : "humans");
}

std::optional<Board> Board::parse_name(std::string_view name) {
    if (name == "rating") return Board{SkillRating{}};
    const auto parts = name | std::views::split('/') | std::ranges::to<std::vector<std::string>>();
    if (parts.size() != 6) return std::nullopt;
    const auto parsed_period = parse_period(parts[0], parts[1]);
    const auto version = parse_number<sim::RulesVersion>(parts[2]);
    const auto parsed_mode = parse_mode(parts[3]);
    const auto parsed_difficulty = parse_difficulty(parts[4]);
    if (!parsed_period || !version || !parsed_mode || !parsed_difficulty) return std::nullopt;
    return Board{*parsed_period, *parsed_mode, *parsed_difficulty, parts[5] == "bots", *version};
}

std::string Board::get_game_title() const {
    return std::format("{}{}{}", format_game(mode, difficulty), bots ? ", bots" : "",
                       format_rules_suffix(*this));
}

std::string Board::get_title() const {
    if (is_rating()) return "Skill rating";
    constexpr std::array labels{"all time", "week of ", "", "course "};
    return std::format("{}{}: {}{}{}", format_game(mode, difficulty), bots ? ", bots" : "",
                       labels.at(period.index()), format_period_argument(period), format_rules_suffix(*this));
}

RunFacts make_run_facts(const RunRecord& run, Timestamp ended_at) {
    return {.course = run.replay.course,
            .seeding = run.seeding,
            .kind = run.kind,
            .day = to_local_date(ended_at),
            .outcome = run.replay.outcome,
            .has_input = !run.replay.keys.get_changes().empty()};
}

Result<std::vector<Board>> get_boards_for_run(const RunFacts& run) {
    if (run.kind == protocol::EntrantKind::filler || run.kind == protocol::EntrantKind::ghost)
        return make_error("the server's own runners do not rank");
    if (!run.has_input) return make_error("no key was pressed");
    if (!run.get_result().is_rankable()) return make_error("it did not reach the finish");

    const Board course_board = run.make_board(Board::Course{run.course.seed});
    if (run.seeding != Seeding::fresh) return std::vector{course_board};
    return std::vector{run.make_board(Board::AllTime{}), run.make_board(Board::Week{get_week_start(run.day)}),
                       run.make_board(Board::Day{run.day}), course_board};
}

}  // namespace stampede::server
