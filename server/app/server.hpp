#pragma once

#include "server/app/options.hpp"

namespace stampede::server {

/// Serves until SIGTERM, SIGINT or SIGHUP. Throws, with the cause and the remedy, if it cannot start or if
/// records were lost.
void run_server(const Options& options);

}  // namespace stampede::server
