#include "server/game/fillers.hpp"

#include <algorithm>
#include <array>

#include "common/util/text.hpp"

namespace stampede::server {
namespace {

constexpr int skill_spread = 30;
/// Above this an autopilot never crashes, and a Survival race against it could not be won.
constexpr int max_filler_skill = 90;
constexpr int max_level_step = 12;

constexpr std::array filler_names{"Fern", "Flint", "Amber", "Moss",  "Shale", "Ginkgo", "Basalt", "Cycad",
                                  "Ash",  "Opal",  "Reed",  "Slate", "Ember", "Tuff",   "Sedge",  "Onyx"};

}  // namespace

std::vector<Race::Starter> make_fillers(int count, int level, const RandomSource& random) {
    const int min_skill = std::max(level - skill_spread, 0);
    const int max_skill = std::min(level + skill_spread, max_filler_skill);
    const std::size_t first_name_index = random() % filler_names.size();

    std::vector<Race::Starter> fillers;
    for (int index = 0; index < count; ++index) {
        const int skill = min_skill + (max_skill - min_skill) * (2 * index + 1) / (2 * count);
        std::string name = filler_names.at((first_name_index + fillers.size()) % filler_names.size());
        if (fillers.size() >= filler_names.size())
            name = append_name_number(name, 1 + index / static_cast<int>(filler_names.size()));
        fillers.push_back({.entrant = {.name = name, .kind = protocol::EntrantKind::filler},
                           .script = sim::Autopilot(sim::PlayStyle::from_skill(skill), random())});
    }
    return fillers;
}

int compute_next_level(int level, const protocol::Entrant& player,
                       std::span<const protocol::Entrant> entrants, sim::Mode mode) {
    int filler_count = 0;
    int margin = 0;
    for (const protocol::Entrant& rival : entrants) {
        if (rival.kind != protocol::EntrantKind::filler) continue;
        ++filler_count;
        margin += sim::is_ahead_of(player.runner, rival.runner, mode) ? 1 : -1;
    }
    if (filler_count == 0) return level;
    return std::clamp(level + max_level_step * margin / filler_count, 0, sim::max_skill);
}

}  // namespace stampede::server
