#pragma once

#include "client/browser/profile_storage.hpp"
#include "client/core/profile/profile.hpp"

namespace stampede::browser {

/// Sets the three stores of `backend` to ones that use `storage`.
void attach_stores(client::ProfileBackend& backend, const ProfileStorage& storage);

}  // namespace stampede::browser
