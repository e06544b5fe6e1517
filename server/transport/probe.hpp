#pragma once

#include "common/util/address.hpp"

namespace stampede::server {

/// Asks the server at an IP address and port for /healthz, and waits up to 3 s for the answer.
Result<> probe_health(const Address& address);

}  // namespace stampede::server
