#pragma once

#include <cstdint>

namespace stampede::sim {

/// Folds `value` into `hash` so that every bit of both affects every bit of the result.
constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t value) {
    // The constants of the SplitMix64 finaliser.
    std::uint64_t bits = hash + (value + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

/// A seeded PRNG whose output is identical on every platform, unlike the standard distributions. It is not
/// cryptographically secure.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : seed_(seed) {}

    constexpr std::uint64_t draw_u64() { return mix_hash(seed_, draw_count_++); }

    /// A uniform draw from [`low`, `high`].
    constexpr int draw_between(int low, int high) {
        const auto range_size = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
        return low + static_cast<int>(((draw_u64() >> 32U) * range_size) >> 32U);
    }

    /// True with probability `numerator / denominator`.
    constexpr bool draw_chance(int numerator, int denominator) {
        return draw_between(1, denominator) <= numerator;
    }

private:
    std::uint64_t seed_;
    std::uint64_t draw_count_ = 0;
};

}  // namespace stampede::sim
