#include "server/leaderboard/plackett_luce.hpp"

#include <algorithm>
#include <cmath>

namespace stampede::server {
namespace {

/// The paper's beta: the deviation of one race's performance around the skill.
constexpr double performance_deviation = Rating{}.deviation / 2;
/// Added to the deviation before each race, so that a rating can follow a change of skill.
constexpr double skill_drift = Rating{}.deviation / 100;
/// The paper's kappa, which keeps the variance positive.
constexpr double min_variance_factor = 1e-4;

double compute_prior_variance(const Placing& placing) {
    return placing.prior.deviation * placing.prior.deviation + skill_drift * skill_drift;
}

}  // namespace

int Rating::get_conservative_estimate() const {
    return std::max(static_cast<int>(std::lround(mean - 3 * deviation)), 0);
}

Rating update_rating(std::span<const Placing> field, std::size_t index) {
    const Placing& own = field[index];
    double total_variance = 0;
    for (const Placing& placing : field)
        total_variance += compute_prior_variance(placing) + performance_deviation * performance_deviation;
    const double scale = std::sqrt(total_variance);

    // The model picks each place in turn from the players who remain. Every pick up to the player's own is
    // evidence.
    double gradient = 0;
    double curvature = 0;
    for (const Placing& picked : field) {
        if (picked.place > own.place) continue;
        double remaining_strength = 0;
        for (const Placing& rival : field) {
            if (rival.place >= picked.place)
                remaining_strength += std::exp((rival.prior.mean - own.prior.mean) / scale);
        }
        const double probability = 1 / remaining_strength;
        const auto tie_count = static_cast<double>(std::ranges::count(field, picked.place, &Placing::place));
        gradient += ((&picked == &own ? 1 : 0) - probability) / tie_count;
        curvature += probability * (1 - probability) / tie_count;
    }

    const double variance = compute_prior_variance(own);
    const double variance_factor = 1 - curvature * std::pow(variance / total_variance, 1.5);
    return {own.prior.mean + gradient * variance / scale,
            std::sqrt(variance * std::max(variance_factor, min_variance_factor))};
}

}  // namespace stampede::server
