#include "server/web/csv.hpp"

#include <algorithm>
#include <array>
#include <format>

#include <boost/algorithm/string/replace.hpp>

#include "common/unicode/search_key.hpp"
#include "common/util/text.hpp"

namespace stampede::server {
namespace {

/// The words that can follow a number in a number, a date or a time.
constexpr auto number_suffixes = std::to_array<std::string_view>(
    {"e", "a", "p", "am", "pm", "t", "z", "年", "月", "日", "時", "分", "秒"});
constexpr auto month_names =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july", "august",
                                     "september", "october", "november", "december"});
constexpr auto spreadsheet_literals = std::to_array<std::string_view>(
    {"true", "false", "#n/a", "#ref!", "#name?", "#num!", "#null!", "#value!", "#div/0!"});

bool is_digit_sequence(std::string_view word) {
    return word.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_month_name(std::string_view word) {
    return word.size() >= 3 &&
           std::ranges::any_of(month_names, [word](std::string_view name) { return name.starts_with(word); });
}

bool is_interpreted_by_spreadsheets(std::string_view text) {
    // Folding also maps the full-width signs and digits, which some spreadsheets treat as the ASCII ones.
    const std::string folded(trim_whitespace(fold_case(text)));
    if (folded.find_first_of("=+-@") == 0 || folded.starts_with("\u2212") ||
        std::ranges::contains(spreadsheet_literals, folded))
        return true;
    bool has_number = false;
    for (const std::string& word : split_words(folded)) {
        if (is_digit_sequence(word)) {
            has_number = true;
        } else if (!is_month_name(word) && !(has_number && std::ranges::contains(number_suffixes, word))) {
            return false;
        }
    }
    return has_number;
}

}  // namespace

std::string format_csv_text(std::string_view text) {
    return std::format("\"{}{}\"", is_interpreted_by_spreadsheets(text) ? "'" : "",
                       boost::replace_all_copy(std::string(text), "\"", "\"\""));
}

}  // namespace stampede::server
