#include "client/core/profile/medals.hpp"

#include <array>
#include <utility>
#include <vector>

namespace stampede::client {
namespace {

struct MedalTable {
    sim::Mode mode;
    sim::RulesVersion version;
    /// Milliseconds or points, indexed by `sim::Difficulty` and then by `Medal::Rank`.
    std::array<std::array<int, 3>, sim::difficulties.size()> targets;
};

/// In Sprint, bronze takes a run with few crashes, silver some boost, and gold a high boost throughout.
constexpr std::array medal_tables{
    MedalTable{sim::Mode::sprint,
               2,
               {{{73'000, 66'000, 61'500},
                 {74'000, 67'000, 62'000},
                 {75'000, 67'500, 62'000},
                 {76'000, 68'000, 62'500}}}},
    MedalTable{sim::Mode::survival,
               1,
               {{{300, 1000, 2500}, {300, 1000, 2500}, {300, 1000, 2500}, {300, 1000, 2500}}}}};

/// From bronze to gold; empty if the game has none.
std::vector<Medal> list_medals(const sim::CourseSpec& spec) {
    std::vector<Medal> medals;
    for (const MedalTable& table : medal_tables) {
        if (table.mode != spec.mode || table.version != spec.rules_version) continue;
        for (const int target : table.targets.at(std::to_underlying(spec.difficulty)))
            medals.push_back({static_cast<Medal::Rank>(medals.size()), {spec.mode, target}});
    }
    return medals;
}

}  // namespace

std::string_view Medal::get_name() const {
    constexpr std::array<std::string_view, 3> names{"Bronze", "Silver", "Gold"};
    return names.at(std::to_underlying(rank));
}

std::optional<Medal> find_earned_medal(const sim::CourseSpec& spec, sim::RunResult result) {
    std::optional<Medal> earned;
    for (const Medal& medal : list_medals(spec)) {
        if (result >= medal.target) earned = medal;
    }
    return earned;
}

std::optional<Medal> find_next_medal(const sim::CourseSpec& spec, sim::RunResult result) {
    for (const Medal& medal : list_medals(spec)) {
        if (result < medal.target) return medal;
    }
    return std::nullopt;
}

}  // namespace stampede::client
