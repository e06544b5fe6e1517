// The requests that only read, which visitors may send too.
#pragma once

#include "server/control/connection_manager.hpp"

namespace stampede::server {

/// Answers `request`, now or once `store` has. Returns false if it is not a query.
bool answer_query(const ClientRequest& request, const LobbyDirectory& directory, PlayerStore& store);

}  // namespace stampede::server
