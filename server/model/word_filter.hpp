#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "common/util/result.hpp"

namespace stampede::server {

inline constexpr std::size_t max_blocked_words = 1'000;

/// Validates a pattern that a host typed, and returns its stored form.
Result<std::string> parse_word_pattern(std::string_view text);

/// Finds blocked words in names and chat, ignoring case, accents, look-alike characters and separators.
/// A pattern matches whole words. A leading or trailing `*` also matches more letters on that side.
class WordFilter {
public:
    /// Does nothing if `patterns` are the current ones.
    void set_patterns(const std::set<std::string>& patterns);
    [[nodiscard]] bool matches_text(std::string_view text) const;

private:
    struct Pattern {
        std::string skeleton;
        bool allows_prefix = false;
        bool allows_suffix = false;
    };

    std::set<std::string> sources_;
    std::vector<Pattern> patterns_;
};

}  // namespace stampede::server
