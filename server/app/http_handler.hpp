#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

#include "server/control/password_guard.hpp"
#include "server/leaderboard/service.hpp"
#include "server/model/invitation_status.hpp"
#include "server/transport/listener.hpp"
#include "server/web/site.hpp"

namespace stampede::server {

/// Takes web requests on the control thread: checks the password and the rate, answers from its cache
/// if it can, and otherwise has a reader's thread ask the database.
class HttpHandler {
public:
    struct Monitoring {
        std::function<std::string()> render_metrics;
        std::function<StorageState()> get_storage_state;
    };

    /// See `Matchmaker::check_invitation`.
    using CheckInvitation = std::function<void(const std::string& code, const std::string& address,
                                               std::function<void(InvitationStatus)>)>;

    HttpHandler(SiteConfig site, const std::string& database, PasswordGuard& password_guard,
                LeaderboardService::Post post, Monitoring monitoring, CheckInvitation check_invitation);

    void handle_request(const HttpRequest& request, const ClientAddress& origin,
                        const HttpCredentials& credentials, Listener::Respond respond);

    void set_lobbies(protocol::LobbyList lobbies);
    /// Called after each commit, so that a run is on the site by the time its player is told it is saved.
    void clear_cache();

private:
    using Response = std::shared_ptr<const HttpResponse>;

    /// The response to a request that needs no password.
    [[nodiscard]] std::optional<HttpResponse> answer_public_request(const HttpRequest& request) const;
    /// Checks the rate and the password. Returns a Set-Cookie header, which may be empty; or the refusal.
    [[nodiscard]] Result<std::string, HttpResponse> authorise_request(const HttpRequest& request,
                                                                      const ClientAddress& origin,
                                                                      const HttpCredentials& credentials);
    void answer_play_request(const HttpRequest& request, const std::vector<std::string>& path,
                             const ClientAddress& origin, const Listener::Respond& respond);
    /// Calls `on_open` if the path has no lobby code after its first segment, or that of an open lobby.
    /// Otherwise it responds with an error page.
    void require_open_lobby(const HttpRequest& request, const std::vector<std::string>& path,
                            const ClientAddress& origin, const Listener::Respond& respond,
                            std::function<void(const std::string& remote_server)> on_open);
    void answer_protected_request(const HttpRequest& request, const ClientAddress& origin,
                                  const Listener::Respond& respond);
    void cache_response(const std::string& key, const Response& response);

    SiteConfig site_;
    PasswordGuard& password_guard_;
    /// It differs between servers, since a browser shares a host's cookies among its ports.
    std::string cookie_name_;
    LeaderboardService::Post post_;
    Monitoring monitoring_;
    CheckInvitation check_invitation_;
    std::shared_ptr<const protocol::LobbyList> lobbies_ = std::make_shared<protocol::LobbyList>();
    AddressRateLimit request_limit_{4'000, 10ms};
    std::unordered_map<std::string, int> pending_counts_;

    std::unordered_map<std::string, Response> cache_;
    std::size_t cached_bytes_ = 0;
    /// Counts calls of `clear_cache`, so that a response computed before one is not cached.
    std::uint64_t generation_ = 0;
    DatabaseReader reader_;
};

}  // namespace stampede::server
