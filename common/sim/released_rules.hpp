// The rule sets that have been released. Stored runs depend on every number here.
#pragma once

#include "common/sim/rule_set.hpp"

namespace stampede::sim {

inline constexpr std::array<DifficultyParameters, difficulties.size()> difficulty_parameters_1{{
    {.gravity = 415'000,
     .takeoff = 10'860'000,
     .start_speed = 4'125'000,
     .speed_gain = 570,
     .top_speed = 8'940'000,
     .action_window_ticks = 12},
    {.gravity = 600'000,
     .takeoff = 12'000'000,
     .start_speed = 6'000'000,
     .speed_gain = 1'000,
     .top_speed = 13'000'000,
     .action_window_ticks = 8},
    {.gravity = 785'000,
     .takeoff = 13'140'000,
     .start_speed = 7'500'000,
     .speed_gain = 1'570,
     .top_speed = 17'875'000,
     .action_window_ticks = 5},
    {.gravity = 600'000,
     .takeoff = 10'000'000,
     .takeoff_speed_tenths = 1,
     .release_height = 31,
     .rise_limit = 5'000'000,
     .ceiling = 63,
     .start_speed = 6'000'000,
     .speed_gain = 1'000,
     .top_speed = 13'001'000,
     .bird_score = 0,
     .bird_speed = 8'500'000,
     .action_window_ticks = 4},
}};

inline constexpr RuleSet sprint_rules_1{.mode = Mode::sprint,
                                        .version = 1,
                                        .difficulty_parameters = difficulty_parameters_1,
                                        .air_stride = 9,
                                        .stun_ticks = 45,
                                        .par_ticks = 60 * ticks_per_second,
                                        .cutoff_ticks = 20 * ticks_per_second};

inline constexpr RuleSet sprint_rules_2 = [] {
    RuleSet rules = sprint_rules_1;
    rules.version = 2;
    rules.max_boost = 4;
    rules.cutoff_ticks = 30 * ticks_per_second;
    constexpr std::array<Tick, difficulties.size()> zone_ticks{11, 9, 9, 9};
    for (std::size_t index = 0; index < zone_ticks.size(); ++index)
        rules.difficulty_parameters.at(index).boost_zone_ticks = zone_ticks.at(index);
    return rules;
}();

inline constexpr RuleSet survival_rules_1{
    .mode = Mode::survival, .version = 1, .difficulty_parameters = difficulty_parameters_1};

}  // namespace stampede::sim
