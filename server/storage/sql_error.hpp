#pragma once

#include <stdexcept>

namespace stampede::server::sql {

/// A statement or a connection failed.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The database server is unreachable, rejects the login or does not respond within the timeout.
struct Unavailable : Error {
    using Error::Error;
};

/// The database file is damaged, empty or missing.
struct Damaged : Error {
    using Error::Error;
};

/// A file was deleted, replaced or truncated while this connection had it open.
struct FileDetached : Damaged {
    using Damaged::Damaged;
};

}  // namespace stampede::server::sql
