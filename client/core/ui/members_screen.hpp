#pragma once

#include <memory>
#include <set>
#include <string>

#include "client/core/ui/screen.hpp"

namespace stampede::client {

/// Keyed by name, since a player who rejoins gets a new member id.
using MutedNames = std::set<std::string>;

/// Lists the lobby's other members, to mute or, for the host, to kick. `muted_names` must outlive the screen.
std::shared_ptr<Screen> make_members_screen(ScreenContext& context, MutedNames& muted_names);

}  // namespace stampede::client
