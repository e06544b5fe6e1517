#include "server/app/http_handler.hpp"

#include <expected>
#include <format>
#include <ranges>

#include "common/crypto/crypto.hpp"
#include "common/util/text.hpp"
#include "server/transport/browser_policy.hpp"
#include "server/web/play_pages.hpp"

namespace stampede::server {
namespace {

constexpr std::size_t max_cache_size = 16 << 20;
/// So that one address's slow requests cannot keep everyone else's waiting for long.
constexpr int max_pending_per_address = 512;
constexpr int cookie_max_age_seconds = 365 * 24 * 3600;

/// The decoded segments of the path, as the site's routes see them; none if it is invalid.
std::vector<std::string> split_path(const HttpRequest& request) {
    try {
        return Query(request.get_path()).get_path();
    } catch (const HttpError&) {
        return {};
    }
}

std::shared_ptr<const HttpResponse> share_response(HttpResponse response) {
    return std::make_shared<const HttpResponse>(std::move(response));
}

/// Empty if the Cookie `header` has no such cookie.
std::string find_cookie(std::string_view header, const std::string& name) {
    for (const auto part : std::views::split(header, ';')) {
        const std::string_view cookie = trim_whitespace(std::string_view(part));
        if (cookie.starts_with(name + '=')) return std::string(cookie.substr(name.size() + 1));
    }
    return "";
}

}  // namespace

HttpHandler::HttpHandler(SiteConfig site, const std::string& database, PasswordGuard& password_guard,
                         LeaderboardService::Post post, Monitoring monitoring,
                         CheckInvitation check_invitation)
    : site_(std::move(site)),
      password_guard_(password_guard),
      cookie_name_("stampede_" + to_hex(compute_hmac_sha256(site_.secret, "cookie name")).substr(0, 8)),
      post_(std::move(post)),
      monitoring_(std::move(monitoring)),
      check_invitation_(std::move(check_invitation)),
      reader_(database) {}

std::optional<HttpResponse> HttpHandler::answer_public_request(const HttpRequest& request) const {
    if (request.get_path() != "/healthz") return handle_static_request(request);
    const StorageStateInfo& state = get_state_info(monitoring_.get_storage_state());
    if (state.needs_operator) return HttpResponse{503, "text/plain", std::format("{}\n", state.message)};
    return HttpResponse{.content_type = "text/plain", .body = "ok\n"};
}

Result<std::string, HttpResponse> HttpHandler::authorise_request(const HttpRequest& request,
                                                                 const ClientAddress& origin,
                                                                 const HttpCredentials& credentials) {
    const auto refuse = [&request](unsigned status, const char* message, const char* header,
                                   const char* value) {
        HttpResponse response = make_error_response(request, {status, message});
        response.headers.emplace_back(header, value);
        return std::unexpected(std::move(response));
    };
    if (!origin.is_local && !request_limit_.try_acquire(origin.address, get_steady_time())) {
        return refuse(429, "Too many requests: the limit is 100 a second.", "Retry-After", "1");
    }
    if (!password_guard_.has_password()) return "";
    const auto [verdict, new_token] =
        password_guard_.check_attempt({credentials.password, origin.address,
                                       find_cookie(credentials.cookies, cookie_name_), credentials.client_id},
                                      get_steady_time());
    switch (verdict) {
        case PasswordGuard::Verdict::accepted: break;
        case PasswordGuard::Verdict::rejected:
            return refuse(401, "This server needs its password. Any user name will do.", "WWW-Authenticate",
                          R"(Basic realm="Stampede", charset="UTF-8")");
        case PasswordGuard::Verdict::rate_limited:
            return refuse(429, "Too many wrong passwords. Wait a minute.", "Retry-After", "60");
    }
    if (new_token.empty()) return "";
    return std::format("{}={}; Max-Age={}; Path=/; HttpOnly; SameSite=Lax{}", cookie_name_, new_token,
                       cookie_max_age_seconds, request.secure ? "; Secure" : "");
}

void HttpHandler::handle_request(const HttpRequest& request, const ClientAddress& origin,
                                 const HttpCredentials& credentials, Listener::Respond respond) {
    if (auto response = answer_public_request(request)) return respond(share_response(std::move(*response)));
    const std::vector<std::string> path = split_path(request);
    const std::string section = path.empty() ? "" : path.front();
    const bool is_play_request = section == "play" || (section == "watch" && path.size() > 1);
    if ((is_play_request || password_guard_.has_password()) && request.target.starts_with('/') &&
        requires_https(request)) {
        const std::string dialled_origin = get_game_origin(request);
        return respond(share_response(
            dialled_origin.empty()
                ? make_error_response(request, {400, "The Host header is not a host and port."})
                : make_redirect_response(site_.origins.choose_origin(dialled_origin) + request.target)));
    }
    if (is_play_request && !site_.leaderboard_only)
        return answer_play_request(request, path, origin, respond);

    auto cookie = authorise_request(request, origin, credentials);
    if (!cookie) return respond(share_response(std::move(cookie.error())));
    if (!cookie->empty()) {
        // On a copy, since a cached response is shared.
        respond = [respond, cookie = std::move(*cookie)](const Response& shared) {
            auto response = std::make_shared<HttpResponse>(*shared);
            response->headers.emplace_back("Set-Cookie", cookie);
            respond(std::move(response));
        };
    }
    if (section != "join") return answer_protected_request(request, origin, respond);
    require_open_lobby(request, path, origin, respond, [=, this](const std::string& /*remote_server*/) {
        answer_protected_request(request, origin, respond);
    });
}

void HttpHandler::answer_play_request(const HttpRequest& request, const std::vector<std::string>& path,
                                      const ClientAddress& origin, const Listener::Respond& respond) {
    // The game asks for the password itself, and until then the page must not reveal which lobbies are open.
    if (password_guard_.has_password()) return respond(share_response(make_play_page()));
    require_open_lobby(request, path, origin, respond, [request, respond](const std::string& remote_server) {
        const auto server = parse_address(remote_server);
        respond(share_response(server ? make_redirect_response(format_game_origin(*server) + request.target)
                                      : make_play_page()));
    });
}

void HttpHandler::require_open_lobby(const HttpRequest& request, const std::vector<std::string>& path,
                                     const ClientAddress& origin, const Listener::Respond& respond,
                                     std::function<void(const std::string& remote_server)> on_open) {
    const auto refuse = [request, respond](const HttpError& error) {
        respond(share_response(make_error_response(request, error)));
    };
    if (path.size() < 2) return on_open("");
    if (path.size() > 2) return refuse({404, "There is nothing at this address."});
    const auto code = parse_lobby_code(path[1]);
    if (!code) return refuse({404, code.error() + "."});
    check_invitation_(
        *code, origin.address,
        [refuse, code = *code, on_open = std::move(on_open)](const InvitationStatus& status) {
            switch (status.state) {
                case InvitationStatus::State::open: return on_open(status.remote_server);
                case InvitationStatus::State::not_open:
                    return refuse(
                        {404,
                         std::format(
                             "Lobby {} is not open. It closes when everyone has left, so ask its host for a new link.",
                             code)});
                case InvitationStatus::State::rate_limited:
                    return refuse({429, "Too many wrong codes from your address. Wait a minute."});
            }
        });
}

void HttpHandler::answer_protected_request(const HttpRequest& request, const ClientAddress& origin,
                                           const Listener::Respond& respond) {
    if (request.get_path() == "/metrics") {
        return respond(share_response({200, "text/plain; version=0.0.4", monitoring_.render_metrics()}));
    }
    std::string key = (request.secure ? "https " : "http ") + request.host + '\n' + request.target;
    if (const auto cached = cache_.find(key); cached != cache_.end()) {
        respond(cached->second);
        return;
    }

    if (!origin.is_local && pending_counts_[origin.address] >= max_pending_per_address) {
        respond(share_response(make_error_response(request, {429, "Too many requests at once."})));
        return;
    }
    ++pending_counts_[origin.address];
    reader_.submit_query<HttpResponse>(
        [this, request, lobbies = lobbies_](sql::Database& database) {
            return handle_site_request(site_, request, database, *lobbies);
        },
        [this, request, respond, key = std::move(key), address = origin.address,
         generation = generation_](Result<HttpResponse>&& result) {
            const auto response = std::make_shared<HttpResponse>(
                result ? std::move(*result) : make_error_response(request, {503, result.error()}));
            post_([this, response, respond, key, generation, address] {
                if (password_guard_.has_password()) response->max_age = 0;
                if (--pending_counts_[address] == 0) pending_counts_.erase(address);
                if (generation == generation_ && response->status == 200) cache_response(key, response);
                respond(response);
            });
        });
}

void HttpHandler::cache_response(const std::string& key, const Response& response) {
    const std::size_t bytes = key.size() + response->body.size();
    if (cached_bytes_ + bytes <= max_cache_size && cache_.emplace(key, response).second)
        cached_bytes_ += bytes;
}

void HttpHandler::set_lobbies(protocol::LobbyList lobbies) {
    lobbies_ = std::make_shared<const protocol::LobbyList>(std::move(lobbies));
    // This comes once a second, which also bounds how long another server's runs take to show.
    clear_cache();
}

void HttpHandler::clear_cache() {
    cache_.clear();
    cached_bytes_ = 0;
    ++generation_;
}

}  // namespace stampede::server
