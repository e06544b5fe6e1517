#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "client/core/platform.hpp"
#include "client/core/profile/profile.hpp"
#include "client/core/session/client.hpp"
#include "client/core/ui/menu_model.hpp"

namespace stampede::client {

/// The screens' single Client, connected to the selected server or to the local one.
class ServerConnection {
public:
    /// `platform` and `profile` must outlive the connection.
    ServerConnection(Platform& platform, Profile& profile, KeySource key_source)
        : platform_(platform), profile_(profile), key_source_(std::move(key_source)) {}
    ServerConnection(const ServerConnection&) = delete;
    ServerConnection& operator=(const ServerConnection&) = delete;
    ~ServerConnection() { disconnect(); }

    /// Selects `server` for the next `connect`; if it is empty, the local server. The selection is saved in
    /// the settings after a successful login.
    void select_server(const std::optional<Address>& server, const std::string& password = {});
    /// Selects the local server, and makes it listen for other machines.
    void start_hosting();
    /// While set, a new session logs in with no name, as a viewer does.
    void set_anonymous(bool is_anonymous) { is_anonymous_ = is_anonymous; }
    /// Returns the current session, or a new one if there is none or it has failed. Null if the local server
    /// cannot be started.
    Session* connect();
    /// Discards the session, and releases the local server.
    void discard_session();
    /// Like `discard_session`, and also stops hosting.
    void disconnect();
    void update(Time now);
    /// Reconnects if the client gave up during an outage. Call it when the network may have returned.
    void retry_after_timeout();

    // These three require a failure, and reconnect with the same session.
    void retry_with_password(const std::string& password);
    /// Also saves `name`, which must be valid, in the settings.
    void retry_with_name(const std::string& name);
    void retry_with_certificate(const std::string& fingerprint);

    [[nodiscard]] Session* get_session() { return client_ ? &client_->get_session() : nullptr; }
    /// Whether there is no session, or its client has stopped connecting.
    [[nodiscard]] bool has_failed() const { return !client_ || get_failure() != nullptr; }
    /// Null unless there is a session and its client has stopped connecting.
    [[nodiscard]] const Client::Failure* get_failure() const {
        return client_ ? client_->get_failure() : nullptr;
    }
    /// The reason that the last `connect` returned null.
    [[nodiscard]] const std::string& get_local_server_error() const { return local_server_error_; }

    /// For display.
    [[nodiscard]] std::string get_server_name() const;
    /// The link to the lobby `code`.
    [[nodiscard]] Invitation make_invitation(const std::string& code) const;
    /// The origin of the server's web pages, for other devices if they can reach it; empty before a login.
    [[nodiscard]] std::string get_site_url() const;
    [[nodiscard]] bool is_hosting() const { return is_hosting_; }
    /// Whether the player has a live runner, in which case screens above the lobby screen must close.
    [[nodiscard]] bool is_race_awaiting_input() const;

private:
    /// HOST[:PORT], or empty for the local server.
    [[nodiscard]] const std::string& get_selected_server() const;
    void retry_login(std::string name);

    Platform& platform_;
    Profile& profile_;
    KeySource key_source_;
    std::optional<LocalServer> local_server_;
    std::string local_server_error_;
    bool is_hosting_ = false;
    bool is_anonymous_ = false;
    /// The selected server, until its first successful login.
    std::optional<std::string> pending_server_;
    std::string password_;
    std::unique_ptr<Client> client_;
};

}  // namespace stampede::client
