// The results that earn a bronze, a silver and a gold medal.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/sim/course.hpp"
#include "common/sim/run_result.hpp"

namespace stampede::client {

struct Medal {
    enum class Rank : std::uint8_t { bronze, silver, gold };

    Rank rank;
    /// The worst result that earns it.
    sim::RunResult target;

    [[nodiscard]] std::string_view get_name() const;
};

/// The highest medal that `result` earns in the game of `spec`. Only Survival 1 and Sprint 2 have medals.
std::optional<Medal> find_earned_medal(const sim::CourseSpec& spec, sim::RunResult result);
/// The lowest medal that `result` does not earn.
std::optional<Medal> find_next_medal(const sim::CourseSpec& spec, sim::RunResult result);

}  // namespace stampede::client
