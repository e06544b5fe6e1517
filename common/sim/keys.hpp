#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/sim/rules.hpp"

namespace stampede::sim {

/// The whole input of one tick.
struct Keys {
    bool jump = false;
    bool duck = false;

    /// Jump is bit 0 and duck is bit 1.
    [[nodiscard]] constexpr std::uint32_t to_bits() const { return (jump ? 1U : 0U) | (duck ? 2U : 0U); }
    static constexpr Keys from_bits(std::uint32_t bits) { return {(bits & 1U) != 0, (bits & 2U) != 0}; }

    bool operator==(const Keys&) const = default;
};

/// The keys of consecutive ticks, stored as a list of changes. Both keys are released before tick 1.
class KeyLog {
public:
    struct Change {
        Tick tick = 0;
        Keys keys;
        bool operator==(const Change&) const = default;
    };

    /// Appends `ticks` ticks of `keys`. Does nothing unless `ticks` is positive.
    void append(Keys keys, Tick ticks = 1);

    /// The keys at `tick`, counted from 1. Beyond the end, the last keys.
    [[nodiscard]] Keys at(Tick tick) const;
    [[nodiscard]] Tick get_length() const { return length_; }
    [[nodiscard]] std::span<const Change> get_changes() const { return changes_; }

    /// A new log of at most `max_length` ticks, whose tick 1 is this log's tick `after + 1`.
    [[nodiscard]] KeyLog get_slice(Tick after, Tick max_length) const;

    bool operator==(const KeyLog&) const = default;

private:
    std::vector<Change> changes_;
    Tick length_ = 0;
    /// The keys of `changes_.back()`, cached so that `append` avoids a heap access when they do not change.
    Keys last_;
};

}  // namespace stampede::sim
