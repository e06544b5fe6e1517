#include "client/core/ui/server_connection.hpp"

#include "common/util/assert.hpp"
#include "common/util/site_url.hpp"

namespace stampede::client {

void ServerConnection::select_server(const std::optional<Address>& server, const std::string& password) {
    const std::string text = server ? Address{server->host, server->port}.to_string() : "";
    if (text != get_selected_server() || has_failed()) disconnect();
    password_ = password;
    pending_server_ = text;
}

const std::string& ServerConnection::get_selected_server() const {
    return pending_server_ && get_failure() == nullptr ? *pending_server_ : profile_.settings.server;
}

void ServerConnection::start_hosting() {
    select_server(std::nullopt);
    if (!is_hosting_) disconnect();
    is_hosting_ = true;
}

Session* ServerConnection::connect() {
    if (!has_failed()) return get_session();
    // A selection that never reached a login is dropped, with its password, which must not go to another
    // server.
    if (std::exchange(client_, nullptr) && std::exchange(pending_server_, std::nullopt)) password_.clear();
    auto address = parse_address(get_selected_server());
    if (!address) {
        auto local =
            platform_.open_local_server(is_hosting_ ? std::optional(profile_.get_name()) : std::nullopt);
        local_server_error_ = local ? "" : local.error();
        if (!local) return nullptr;
        local_server_ = std::move(*local);
        address = local_server_->address;
        profile_.servers.trust_local_server(local_server_->address, local_server_->fingerprint);
    }
    client_ = std::make_unique<Client>(platform_.get_transport(), *address,
                                       Credentials{.signer = profile_.signer,
                                                   .name = is_anonymous_ ? "" : profile_.get_name(),
                                                   .password = password_,
                                                   .name_is_generated = profile_.settings.name.empty(),
                                                   .appearance = profile_.get_appearance()},
                                       profile_.servers, key_source_);
    return get_session();
}

void ServerConnection::discard_session() {
    if (client_) {
        client_.reset();
        // Delivers the client's Leave, which frees the seat immediately.
        platform_.get_transport().flush_closed_channels();
    }
    local_server_.reset();
}

void ServerConnection::disconnect() {
    discard_session();
    is_hosting_ = false;
}

void ServerConnection::update(Time now) {
    if (!client_) return;
    platform_.get_transport().poll_events();
    client_->update(now);
    Settings& settings = profile_.settings;
    if (pending_server_ && client_->get_session().is_online()) {
        const std::string previous =
            std::exchange(settings.server, *std::exchange(pending_server_, std::nullopt));
        // An implicit save must not replace settings that failed to load: the player may want to repair them.
        if (previous != settings.server && settings.load_error.empty()) (void)profile_.save_settings();
    }
    // If a generated name is taken, the server's suggestion is accepted without a prompt.
    const Client::Failure* failure = get_failure();
    if (failure != nullptr && failure->refusal && !failure->refusal->suggestion.empty() &&
        settings.name.empty())
        retry_login(failure->refusal->suggestion);
}

void ServerConnection::retry_after_timeout() {
    if (client_) client_->retry_after_timeout();
}

void ServerConnection::retry_login(std::string name) {
    STAMPEDE_ASSERT(client_ != nullptr);
    Credentials& credentials = client_->get_session().get_credentials();
    credentials.name = std::move(name);
    credentials.name_is_generated = profile_.settings.name.empty();
    client_->retry_connection();
}

void ServerConnection::retry_with_name(const std::string& name) {
    profile_.settings.name = name;
    (void)profile_.save_settings();
    retry_login(name);
}

void ServerConnection::retry_with_password(const std::string& password) {
    STAMPEDE_ASSERT(client_ != nullptr);
    password_ = client_->get_session().get_credentials().password = password;
    client_->retry_connection();
}

void ServerConnection::retry_with_certificate(const std::string& fingerprint) {
    STAMPEDE_ASSERT(client_ != nullptr);
    profile_.servers.trust_certificate(client_->get_address(), fingerprint);
    client_->retry_connection();
}

bool ServerConnection::is_race_awaiting_input() const {
    const auto race = client_ ? client_->get_session().get_race() : nullptr;
    return race && race->is_awaiting_input();
}

std::string ServerConnection::get_server_name() const {
    return get_selected_server().empty() ? "this computer" : get_selected_server();
}

Invitation ServerConnection::make_invitation(const std::string& code) const {
    const auto site = parse_address(get_site_url());
    return {format_play_url(get_site_url(), code), site && !is_loopback_host(site->host)};
}

std::string ServerConnection::get_site_url() const {
    return client_ ? client_->get_session().get_site_origin() : "";
}

}  // namespace stampede::client
