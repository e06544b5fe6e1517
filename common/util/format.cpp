#include "common/util/format.hpp"

#include <format>

#include "common/util/text.hpp"

namespace stampede {
namespace {

template <typename Choice, std::size_t count>
Result<Choice> parse_choice(std::string_view text, const std::array<Choice, count>& choices,
                            const char* kind_name) {
    const std::string folded_text = fold_case(trim_whitespace(text));
    std::string names;
    for (const Choice choice : choices) {
        if (sim::get_name(choice) == folded_text) return choice;
        if (!names.empty()) names += choice == choices.back() ? " or " : ", ";
        names += sim::get_name(choice);
    }
    return make_error(std::format("'{}' is not a {}; choose {}", sanitise_text(text), kind_name, names));
}

}  // namespace

Result<sim::Mode> parse_mode(std::string_view text) {
    return parse_choice(text, sim::modes, "mode");
}

Result<sim::Difficulty> parse_difficulty(std::string_view text) {
    return parse_choice(text, sim::difficulties, "difficulty");
}

std::string format_game(sim::Mode mode, sim::Difficulty difficulty) {
    return std::format("{}, {}", mode == sim::Mode::sprint ? "Sprint" : "Survival",
                       sim::get_name(difficulty));
}

std::string format_time(int milliseconds) {
    return std::format("{}:{:02}.{:03}", milliseconds / 60'000, milliseconds / 1000 % 60,
                       milliseconds % 1000);
}

std::string format_rating(int rating, int change) {
    return std::format("{} ({:+})", rating, change);
}

std::string format_ordinal(std::int64_t number) {
    constexpr std::array suffixes{"th", "st", "nd", "rd"};
    const bool is_teen = number / 10 % 10 == 1;
    const auto last_digit = static_cast<std::size_t>(number % 10);
    return std::format("{}{}", number,
                       suffixes.at(is_teen || last_digit >= suffixes.size() ? 0 : last_digit));
}

std::string format_result(sim::RunResult result) {
    if (!result.is_rankable()) return "did not finish";
    return result.is_time() ? format_time(result.get_value()) : std::to_string(result.get_value());
}

Result<std::uint64_t> parse_seed(std::string_view text) {
    if (const auto seed = parse_number<std::uint64_t>(text)) return *seed;
    return make_error(
        std::format("'{}' is not a seed; a seed is a whole number below 2^64", sanitise_text(text)));
}

}  // namespace stampede
