#pragma once

#include <optional>
#include <string>

#include "client/core/platform.hpp"
#include "common/util/result.hpp"

namespace stampede::client {

/// Returns the server that is running on the user's default data directory, starting a child process if there
/// is none. Blocks for up to 8 s until it is listening. See `Platform::open_local_server` for `host_name`.
Result<LocalServer> find_or_start_local_server(const std::optional<std::string>& host_name);

}  // namespace stampede::client
