#include "common/protocol/login.hpp"

#include <format>
#include <utility>

namespace stampede::protocol {

std::string make_fingerprint_identity(std::string_view fingerprint) {
    return std::format("sha256:{}", fingerprint);
}

std::string make_host_identity(std::string_view host) {
    return std::format("host:{}", host);
}

std::string make_origin_identity(std::string_view origin) {
    return std::format("origin:{}", origin);
}

Bytes make_login_statement(BytesView nonce, std::string_view server) {
    return std::format("stampede login{}{}{}", '\0', nonce, server);
}

std::optional<std::string> find_incompatibility(const Versions& client, const Versions& server) {
    const auto order = std::pair(client.protocol, client.rules) <=> std::pair(server.protocol, server.rules);
    if (std::is_eq(order)) return std::nullopt;
    const auto format_versions = [](const Versions& versions) {
        return std::format("{} (protocol {}, rules {})", versions.release, versions.protocol, versions.rules);
    };
    return std::format("This game is {} and the server is {}. {}", format_versions(client),
                       format_versions(server),
                       std::is_lt(order) ? "Update the game." : "Ask the host to update the server.");
}

}  // namespace stampede::protocol
