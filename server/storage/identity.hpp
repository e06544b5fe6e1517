#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/model/access_rules.hpp"
#include "server/storage/database_setup.hpp"

namespace stampede::server {

/// The keys by which players recognise a server. They are stored in the database, so a backup includes them
/// and a fleet shares them.
struct ServerIdentity {
    /// A private key and its self-signed certificate.
    std::string pem;
    /// For the daily course and the password verifier.
    std::string secret;
    /// As of start-up.
    AccessRules access;
};

/// Prepares the database and loads the identity from it, generating one if it has none. If `password` is set,
/// stores its verifier; an empty one removes the password. Throws on failure, unless PostgreSQL is
/// unavailable and the data directory has a copy cached by an earlier start. `on_open` gets the migrated
/// database.
ServerIdentity open_identity(const StorageLocation& location, CreatePolicy policy,
                             const std::optional<std::string>& password = {},
                             const std::function<void(sql::Database&)>& on_open = {});

}  // namespace stampede::server
