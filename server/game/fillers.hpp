// Filler bots, which the server runs in free seats.
#pragma once

#include <span>
#include <vector>

#include "server/game/race.hpp"
#include "server/model/identifiers.hpp"

namespace stampede::server {

/// Bots whose skills are spread evenly around `level`.
std::vector<Race::Starter> make_fillers(int count, int level, const RandomSource& random);

/// A player's level after a race: up if they beat most of its fillers, and down if most beat them.
int compute_next_level(int level, const protocol::Entrant& player,
                       std::span<const protocol::Entrant> entrants, sim::Mode mode);

}  // namespace stampede::server
