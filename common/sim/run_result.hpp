#pragma once

#include <compare>
#include <cstdint>

#include "common/sim/runner.hpp"

namespace stampede::sim {

/// What a run is ranked by. This type alone decides whether that is a time or a score, and which of two is
/// better.
class RunResult {
public:
    enum class Kind : std::uint8_t { time, score };

    static constexpr Kind get_kind_for(Mode mode) { return mode == Mode::sprint ? Kind::time : Kind::score; }

    /// `value` is in milliseconds or points. A time of 0 stands for a run that did not finish.
    constexpr RunResult(Kind kind, int value) : kind_(kind), value_(value) {}
    constexpr RunResult(Mode mode, int value) : RunResult(get_kind_for(mode), value) {}
    constexpr RunResult(Mode mode, const Outcome& outcome)
        : RunResult(mode, get_kind_for(mode) == Kind::time ? outcome.time_ms : outcome.score) {}

    /// The inverse of `get_sort_key`.
    static constexpr RunResult from_sort_key(Kind kind, int sort_key) {
        return {kind, RunResult(kind, sort_key).get_sort_key()};
    }

    [[nodiscard]] constexpr bool is_time() const { return kind_ == Kind::time; }
    [[nodiscard]] constexpr int get_value() const { return value_; }
    /// False for a timed run that did not finish.
    [[nodiscard]] constexpr bool is_rankable() const { return !is_time() || value_ > 0; }
    /// For a rankable result: never negative, and lower for a better one. The database stores it.
    [[nodiscard]] constexpr int get_sort_key() const { return is_time() ? value_ : above_any_score - value_; }

    /// The better result is the greater. Both must be of one kind.
    constexpr std::strong_ordering operator<=>(const RunResult& other) const {
        if (is_rankable() != other.is_rankable())
            return is_rankable() ? std::strong_ordering::greater : std::strong_ordering::less;
        return other.get_sort_key() <=> get_sort_key();
    }
    constexpr bool operator==(const RunResult&) const = default;

private:
    static constexpr int above_any_score = 1'000'000;

    Kind kind_;
    int value_;
};

}  // namespace stampede::sim
