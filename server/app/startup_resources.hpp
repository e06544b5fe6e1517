#pragma once

#include "common/io/platform.hpp"
#include "server/app/public_endpoints.hpp"
#include "server/storage/identity.hpp"
#include "server/transport/sockets.hpp"

namespace stampede::server {

/// The resources that a server acquires before it can start.
struct StartupResources {
    platform::FileLock lock;
    ServerSockets sockets;
    PublicEndpoints endpoints;
    ServerIdentity identity;
};

/// Throws with the cause and the remedy.
StartupResources acquire_startup_resources(const Options& options);

/// Locks the data directory against any other server. Throws with the cause and the remedy.
platform::FileLock lock_data_directory(const Options& options);

}  // namespace stampede::server
