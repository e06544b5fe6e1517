#pragma once

#include "client/core/profile/profile.hpp"
#include "client/core/ui/view.hpp"
#include "common/util/time.hpp"

namespace stampede::client {

/// The backdrop of the menus: the player's runner, in front of a herd. Only a blink changes with `now`, so a
/// front end seldom has to redraw it.
Scene make_idle_scene(const Profile& profile, Time now);

}  // namespace stampede::client
