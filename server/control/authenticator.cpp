#include "server/control/authenticator.hpp"

#include <algorithm>
#include <expected>
#include <format>

#include "common/crypto/crypto.hpp"
#include "common/protocol/login.hpp"
#include "common/util/text.hpp"

namespace stampede::server {

std::optional<protocol::Refusal> Authenticator::check_signature(const protocol::Login& login, BytesView nonce,
                                                                const ClientAddress& origin) const {
    using Reason = protocol::Refusal::Reason;
    if (auto message = protocol::find_incompatibility(login.versions, {}))
        return protocol::Refusal{Reason::incompatible, *message};

    const bool is_browser = !origin.page_origin.empty();
    if (is_browser || login.server.starts_with(protocol::make_origin_identity(""))) {
        if (!is_browser || login.server != protocol::make_origin_identity(origin.page_origin)) {
            return protocol::Refusal{
                Reason::login,
                std::format("That login was signed for {}, but it came from {}, so it may have been relayed.",
                            sanitise_text(login.server.substr(0, 100)),
                            is_browser ? "a page at " + origin.page_origin : "no web page")};
        }
    } else if (!std::ranges::contains(names_, login.server)) {
        const std::string prefix = protocol::make_host_identity("");
        if (login.server.starts_with(prefix)) {
            const std::string host = sanitise_text(login.server.substr(prefix.size(), 100));
            return protocol::Refusal{
                Reason::login,
                std::format(
                    "The server does not know itself as {0}. Its host must start it with --public-address {0}.",
                    host)};
        }
        return protocol::Refusal{
            Reason::login,
            "The certificate you were shown is not this server's. If it is a proxy's, the proxy needs one from a public authority and the server needs --public-address."};
    }
    if (!verify_signature(login.key, protocol::make_login_statement(nonce, login.server), login.signature)) {
        return protocol::Refusal{Reason::login, "The login's signature is not valid."};
    }
    return std::nullopt;
}

Result<std::string, protocol::Refusal> Authenticator::check_login(const protocol::Login& login,
                                                                  BytesView nonce,
                                                                  const ClientAddress& origin, Time now) {
    using Reason = protocol::Refusal::Reason;
    const auto refuse = [](Reason reason, std::string text) {
        return std::unexpected(protocol::Refusal{reason, std::move(text)});
    };
    if (auto refusal = check_signature(login, nonce, origin)) return std::unexpected(std::move(*refusal));

    auto [verdict, access_token] =
        password_guard_.check_attempt({login.password, origin.address, login.access_token, login.key}, now);
    switch (verdict) {
        case PasswordGuard::Verdict::accepted: break;
        case PasswordGuard::Verdict::rejected:
            return refuse(Reason::password, login.password.empty() ? "This server needs a password."
                                                                   : "That password is wrong.");
        case PasswordGuard::Verdict::rate_limited:
            return refuse(Reason::login, "Too many wrong passwords from your address. Wait a minute.");
    }
    if (const auto name = parse_player_name(login.name); !name && !login.name.empty())
        return refuse(Reason::name, name.error());
    return std::move(access_token);
}

}  // namespace stampede::server
