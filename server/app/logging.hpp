#pragma once

namespace stampede::server {

/// Sends the log to standard output, as text or as one JSON object a line. It is written by a thread of its
/// own, so a reader that stalls costs old lines and never holds up the server.
void start_logging(bool json);

}  // namespace stampede::server
