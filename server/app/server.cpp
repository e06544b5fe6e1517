#include "server/app/server.hpp"

#include <csignal>
#include <format>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <spdlog/spdlog.h>

#include "common/io/program.hpp"
#include "common/io/server_info_file.hpp"
#include "common/io/thread_scheduling.hpp"
#include "common/protocol/login.hpp"
#include "server/app/game_host.hpp"
#include "server/app/http_handler.hpp"
#include "server/app/shutdown_sequence.hpp"
#include "server/transport/io_context_pool.hpp"

namespace stampede::server {
namespace {

namespace asio = boost::asio;

/// Descriptors that connections may not use, for the database and the spool.
constexpr std::size_t reserved_descriptor_count = 64;
/// For web visitors, and for players who are to be told that the server is full.
constexpr std::size_t extra_connection_count = 2'000;
/// Enough for a school's pupils all connecting at once, and small beside the server's own limit.
constexpr std::size_t max_anonymous_per_address = 2'000;

std::vector<std::string> collect_login_names(const Options& options, const TlsCertificates& tls) {
    std::vector<std::string> names = tls.get_login_names();
    for (const Address& address : options.public_addresses)
        names.push_back(protocol::make_host_identity(address.host));
    return names;
}

class Server {
public:
    explicit Server(const Options& options)
        : options_(options),
          resources_(acquire_startup_resources(options)),
          contexts_(resources_.sockets.udp.size()),
          tls_(resources_.identity.pem, options.tls),
          password_guard_(resources_.identity.secret, options.password),
          authenticator_(collect_login_names(options, tls_), password_guard_),
          listener_(contexts_, std::move(resources_.sockets.tcp), tls_, make_listener_config(),
                    make_handlers()),
          http_handler_(
              {resources_.identity.secret, options.downloads, options.leaderboard_only, site_origins_,
               options.cup_schedules},
              options.get_database_location(), password_guard_,
              [this](std::move_only_function<void()> task) { asio::post(context_, std::move(task)); },
              {[this] { return metrics_.render_text(game_ ? game_->get_gauges() : Metrics::Gauges{}); },
               [this] { return game_ ? game_->get_storage_state() : StorageState::healthy; }},
              [this](const std::string& code, const std::string& address,
                     const std::function<void(InvitationStatus)>& callback) {
                  // A leaderboard's pages lead to a server that races, which checks the code.
                  if (!game_) return callback({});
                  game_->get_control_plane().get_matchmaker().check_invitation(code, address,
                                                                               get_steady_time(), callback);
              }) {
        inherit_password(resources_.identity.access);
        if (options.leaderboard_only) {
            fleet_reader_.emplace(options.get_database_location());
        } else {
            // Before the writer reserves disk space again.
            write_server_info();
            game_ = std::make_unique<GameHost>(
                options, resources_,
                GameHost::Dependencies{contexts_, authenticator_, metrics_,
                                       [this] { http_handler_.clear_cache(); },
                                       [this](const AccessRules& rules) { inherit_password(rules); }});
        }
        shutdown_.emplace(context_, options, listener_, game_.get(), users_lock_);
    }

    void run() {
        log_startup_banner();
        run_periodic_tasks();
        // After the shard threads have started, since they would inherit the scheduling policy.
        use_batch_scheduling();
        context_.run();
        if (const std::size_t lost_count = shutdown_->get_lost_record_count(); lost_count > 0) {
            throw std::runtime_error(
                std::format("{} records were lost: neither the database nor {} could be written", lost_count,
                            options_.data_directory.string()));
        }
        spdlog::info("stopped");
    }

private:
    void inherit_password(const AccessRules& rules) {
        if (!options_.inherits_password() || password_guard_.get_verifier() == rules.password_verifier)
            return;
        password_guard_.set_verifier(rules.password_verifier);
        if (password_guard_.has_password())
            spdlog::info("the data has a password, which still applies; --access open removes it");
    }

    [[nodiscard]] Listener::Config make_listener_config() const {
        const std::size_t descriptor_count =
            std::max(platform::raise_open_file_limit(), reserved_descriptor_count + 1) -
            reserved_descriptor_count;
        if (descriptor_count < options_.max_players) {
            spdlog::warn("the limit on open files allows only {} connections; raise it with ulimit -n",
                         descriptor_count);
        }
        return {TrustedProxies(options_.trusted_proxies),
                std::min(descriptor_count, options_.max_players + extra_connection_count),
                options_.max_per_address.value_or(descriptor_count),
                options_.max_per_address.value_or(std::min(max_anonymous_per_address, descriptor_count / 2))};
    }

    Listener::Handlers make_handlers() {
        return {.on_connect = std::bind_front(&Server::handle_connect, this),
                .on_message =
                    [this](ConnectionId id, BytesView bytes) {
                        if (game_) game_->get_control_plane().handle_message(id, bytes, get_steady_time());
                    },
                .on_packet =
                    [this](std::size_t shard_index, ConnectionId id, BytesView packet) {
                        game_->handle_tunnelled_packet(shard_index, id, packet);
                    },
                .on_disconnect =
                    [this](ConnectionId id) {
                        if (game_) game_->get_control_plane().handle_disconnect(id);
                    },
                .on_request = std::bind_front(&HttpHandler::handle_request, &http_handler_)};
    }

    void handle_connect(std::shared_ptr<Connection> connection, ClientAddress origin) {
        origin.site_origin = site_origins_.choose_origin(origin.site_origin);
        if (game_)
            return game_->get_control_plane().handle_connect(std::move(connection), std::move(origin),
                                                             get_steady_time());
        connection->send_message(protocol::Refusal{
            protocol::Refusal::Reason::login,
            "This is only a leaderboard, for browsers. Ask its host for the game's address."});
        connection->close();
    }

    /// It can fail on a full disk, and is then tried again every second.
    void write_server_info() {
        const auto external_address = resources_.endpoints.get_external_address(options_);
        const io::ServerInfoFile info{resources_.endpoints.get_local_address().format_authority(),
                                      tls_.get_fingerprint(),
                                      external_address ? external_address->format_authority() : "-"};
        has_written_server_info_ = info.write_file_in(options_.data_directory).has_value();
    }

    void log_startup_banner() {
        for (const std::string& line :
             format_startup_banner(options_, resources_.endpoints, tls_.get_fingerprint()))
            spdlog::info("{}", line);
        if (game_ && !options_.database.empty() && options_.public_addresses.empty()) {
            spdlog::warn("other servers will send players to {}; if that is wrong, set --public-address",
                         resources_.endpoints.get_fleet_address(options_).format_authority());
        }
    }

    void run_periodic_tasks() {
        if (!shutdown_->is_serving()) return;
        if (game_) {
            if (!has_written_server_info_) write_server_info();
            game_->run_periodic_tasks();
            http_handler_.set_lobbies(game_->get_control_plane().get_directory().list_public_lobbies());
        } else {
            read_fleet_lobbies();
        }
        if (!options_.announce.empty()) {
            broadcast_datagram(protocol::encode_announcement({resources_.endpoints.port, options_.announce}),
                               protocol::announcement_port);
        }
        reload_certificate();
        periodic_timer_.expires_after(1s);
        periodic_timer_.async_wait([this](boost::system::error_code error) {
            if (!error) run_periodic_tasks();
        });
    }

    /// With no races of its own, the site shows the lobbies of the servers that share its database.
    void read_fleet_lobbies() {
        fleet_reader_->submit_query<FleetUpdate>(
            [](sql::Database& database) { return load_fleet_update(database, ""); },
            [this](Result<FleetUpdate>&& update) {
                asio::post(context_, [this, update = std::move(update)] {
                    LobbyDirectory directory(0);
                    if (update) {
                        directory.set_remote_lobbies(update->lobbies);
                        inherit_password(update->access);
                    }
                    http_handler_.set_lobbies(directory.list_public_lobbies());
                });
            });
    }

    void reload_certificate() {
        const Result<bool> renewed = tls_.reload_files();
        if (!renewed && renewed.error() != certificate_error_)
            spdlog::warn("keeping the old certificate: {}", renewed.error());
        certificate_error_ = renewed ? "" : renewed.error();
        if (!renewed.value_or(false)) return;
        authenticator_.set_names(collect_login_names(options_, tls_));
        spdlog::info("the certificate has been renewed");
    }

    const Options& options_;
    /// Released last of all.
    platform::FileLock users_lock_;
    StartupResources resources_;
    SiteOrigins site_origins_ = resources_.endpoints.get_site_origins(options_);
    IoContextPool contexts_;
    asio::io_context& context_ = contexts_.get_control_context();
    asio::steady_timer periodic_timer_{context_};
    TlsCertificates tls_;
    std::string certificate_error_;
    PasswordGuard password_guard_;
    Authenticator authenticator_;
    Metrics metrics_;
    Listener listener_;
    HttpHandler http_handler_;
    /// Null under `leaderboard_only`, which has `fleet_reader_` instead.
    std::unique_ptr<GameHost> game_;
    std::optional<DatabaseReader> fleet_reader_;
    std::optional<ShutdownSequence> shutdown_;
    bool has_written_server_info_ = false;
};

}  // namespace

void run_server(const Options& options) {
    // Start-up can wait for the database, and has no runs to store. A container's first process would ignore
    // a signal that has no handler.
    for (const int signal : get_stop_signals()) std::signal(signal, [](int) { std::_Exit(0); });
    Server(options).run();
}

}  // namespace stampede::server
