#include "server/model/word_filter.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "common/unicode/name_skeleton.hpp"
#include "common/unicode/search_key.hpp"
#include "common/util/text.hpp"

namespace stampede::server {
namespace {

constexpr std::ptrdiff_t max_pattern_length = 40;

/// The skeletons of the words of a text, concatenated.
struct WordSequence {
    std::string skeleton;
    /// The offsets in `skeleton` at which a word starts or ends, in ascending order.
    std::vector<std::size_t> boundaries{0};
};

/// Removes endings such as 's and 'll, which would otherwise join the adjacent word: "he's hit" has "s hit".
std::string remove_contractions(std::string_view text) {
    constexpr std::array<std::u32string_view, 5> endings{U"s", U"d", U"ll", U"re", U"ve"};
    constexpr std::u32string_view letters = U"abcdefghijklmnopqrstuvwxyz";
    std::u32string code_points = to_utf32(text);
    for (std::size_t index = code_points.size(); index-- > 1;) {
        if (code_points[index] != U'\'' && code_points[index] != U'’') continue;
        const std::size_t end =
            std::min(code_points.find_first_not_of(letters, index + 1), code_points.size());
        if (std::ranges::contains(endings,
                                  std::u32string_view(code_points).substr(index + 1, end - index - 1)))
            code_points.erase(index, end - index);
    }
    return to_utf8(code_points);
}

WordSequence make_word_sequence(std::string_view text) {
    WordSequence sequence;
    for (const std::string& word : split_words(text)) {
        sequence.skeleton += compute_name_skeleton(compute_search_key(word));
        sequence.boundaries.push_back(sequence.skeleton.size());
    }
    return sequence;
}

}  // namespace

Result<std::string> parse_word_pattern(std::string_view text) {
    text = trim_whitespace(text);
    if (!is_sanitised(text) || std::ssize(to_utf32(text)) > max_pattern_length)
        return make_error(std::format("a word is plain text of at most {} characters", max_pattern_length));
    if (make_word_sequence(text).skeleton.empty()) return make_error("a word needs a letter or a digit");
    if (text.size() > 2 && text.substr(1, text.size() - 2).contains('*'))
        return make_error("a * can only be the first or the last character of a word");
    return fold_case(text);
}

void WordFilter::set_patterns(const std::set<std::string>& patterns) {
    if (patterns == sources_) return;
    sources_ = patterns;
    patterns_.clear();
    for (const std::string& source : sources_)
        patterns_.push_back(
            {make_word_sequence(source).skeleton, source.starts_with('*'), source.ends_with('*')});
}

bool WordFilter::matches_text(std::string_view text) const {
    if (patterns_.empty()) return false;
    const WordSequence words = make_word_sequence(remove_contractions(text));
    for (const Pattern& pattern : patterns_) {
        for (std::size_t start = words.skeleton.find(pattern.skeleton); start < words.skeleton.size();
             start = words.skeleton.find(pattern.skeleton, start + 1)) {
            const std::size_t end = start + pattern.skeleton.size();
            const bool starts_word = std::ranges::binary_search(words.boundaries, start);
            const bool ends_word = std::ranges::binary_search(words.boundaries, end);
            if (starts_word && ends_word) return true;
            // A partial match must lie within one word, or the ends of two harmless words could form it.
            const bool is_within_word = end <= *std::ranges::upper_bound(words.boundaries, start);
            if (is_within_word && (starts_word || pattern.allows_prefix) &&
                (ends_word || pattern.allows_suffix))
                return true;
        }
    }
    return false;
}

}  // namespace stampede::server
