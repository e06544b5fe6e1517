// The Plackett-Luce rating model of Weng and Lin, "A Bayesian Approximation Method for Online Ranking"
// (2011).
#pragma once

#include <cstddef>
#include <span>

namespace stampede::server {

/// A normal distribution over a player's skill. The defaults are the paper's 25 and 25/3 times 10, with the
/// mean shifted so that the first conservative estimate is 1000.
struct Rating {
    double mean = 1250;
    double deviation = 250.0 / 3;

    /// Three deviations below the mean, rounded, and at least 0. The board ranks by it.
    [[nodiscard]] int get_conservative_estimate() const;
};

struct Placing {
    Rating prior;
    /// Lower is better, and equal places are a tie.
    int place = 0;
};

/// Returns the rating of `field[index]` after a race between all of `field`.
Rating update_rating(std::span<const Placing> field, std::size_t index);

}  // namespace stampede::server
