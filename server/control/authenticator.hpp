#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/protocol/messages.hpp"
#include "common/util/result.hpp"
#include "server/control/password_guard.hpp"
#include "server/model/client_address.hpp"

namespace stampede::server {

/// Checks a login, as far as that is possible without the database.
class Authenticator {
public:
    /// `names` are the values of `Login::server` that mean this server.
    Authenticator(std::vector<std::string> names, PasswordGuard& password_guard)
        : names_(std::move(names)), password_guard_(password_guard) {}

    void set_names(std::vector<std::string> names) { names_ = std::move(names); }

    /// Returns the client's new access token, which is empty if it needs none; or the refusal.
    [[nodiscard]] Result<std::string, protocol::Refusal> check_login(const protocol::Login& login,
                                                                     BytesView nonce,
                                                                     const ClientAddress& origin, Time now);

private:
    [[nodiscard]] std::optional<protocol::Refusal> check_signature(const protocol::Login& login,
                                                                   BytesView nonce,
                                                                   const ClientAddress& origin) const;

    std::vector<std::string> names_;
    PasswordGuard& password_guard_;
};

}  // namespace stampede::server
