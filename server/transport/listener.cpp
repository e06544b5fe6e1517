#include "server/transport/listener.hpp"

#include <unordered_map>
#include <utility>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <spdlog/spdlog.h>

#include "common/util/scope_exit.hpp"
#include "server/model/address_rate_limit.hpp"
#include "server/transport/address_quota.hpp"
#include "server/transport/browser_policy.hpp"
#include "server/transport/http_messages.hpp"
#include "server/transport/websocket_connection.hpp"

namespace stampede::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using io::ErrorCode;
using Executor = asio::io_context::executor_type;
using Task = asio::awaitable<void, Executor>;
using Timer = asio::basic_waitable_timer<std::chrono::steady_clock,
                                         asio::wait_traits<std::chrono::steady_clock>, Executor>;

constexpr asio::use_awaitable_t<Executor> use_awaitable;

/// For a TLS handshake and a request together, and again for each response.
constexpr Time http_timeout = 10s;
constexpr std::uint32_t max_header_size = 8 * 1024;
constexpr char tls_handshake_byte = 0x16;

void log_failure(const std::exception_ptr& failure) {
    try {
        if (failure) std::rethrow_exception(failure);
    } catch (const boost::system::system_error&) {
        // A peer's I/O error is routine.
        return;
    } catch (const std::exception& error) {
        spdlog::error("a connection failed: {}", error.what());
    }
}

}  // namespace

/// Closes a connection that exceeds its timeout before it is upgraded.
class HttpTimeout {
public:
    HttpTimeout(const Executor& executor, const std::shared_ptr<ServerWebSocket>& socket)
        : socket_(std::make_shared<std::shared_ptr<ServerWebSocket>>(socket)), timer_(executor) {}

    void restart() {
        timer_.expires_after(http_timeout);
        timer_.async_wait([handle = std::weak_ptr(socket_)](ErrorCode error) {
            if (const auto socket = handle.lock(); socket && !error) (*socket)->get_stream().close();
        });
    }

private:
    /// The timer's destructor does not cancel a wait that has already expired, and after the upgrade the
    /// socket may belong to another thread. So the handler reaches the socket only while this object lives.
    std::shared_ptr<std::shared_ptr<ServerWebSocket>> socket_;
    Timer timer_;
};

class Listener::Impl : public WebSocketConnection::Observer, public std::enable_shared_from_this<Impl> {
public:
    Impl(IoContextPool& contexts, platform::FileDescriptor socket, const TlsCertificates& tls, Config config,
         Handlers handlers)
        : contexts_(contexts),
          acceptor_(contexts.get_control_context().get_executor()),
          tls_(tls.share_context()),
          config_(std::move(config)),
          handlers_(std::move(handlers)) {
        int family = 0;
        socklen_t length = sizeof(family);
        getsockopt(socket.get(), SOL_SOCKET, SO_DOMAIN, &family, &length);
        acceptor_.assign(family == AF_INET6 ? asio::ip::tcp::v6() : asio::ip::tcp::v4(), socket.release());
    }

    void start_accepting() {
        asio::co_spawn(acceptor_.get_executor(), accept_connections(shared_from_this()), log_failure);
    }

    void stop_accepting() {
        ErrorCode ignored;
        acceptor_.close(ignored);
    }

    [[nodiscard]] std::size_t count_websockets() const { return websockets_.size(); }

    void handle_packet(std::size_t shard_index, ConnectionId id, BytesView packet) override {
        handlers_.on_packet(shard_index, id, packet);
    }

    bool handle_message(ConnectionId id, BytesView message) override {
        try {
            handlers_.on_message(id, message);
            return true;
        } catch (const std::exception&) {
            log_failure(std::current_exception());
            return false;
        }
    }

    void handle_login(ConnectionId id) override {
        if (const auto found = websockets_.find(id); found != websockets_.end())
            found->second.anonymous_slot.reset();
    }

    void handle_close(ConnectionId id) override {
        websockets_.erase(id);
        handlers_.on_disconnect(id);
    }

private:
    using SocketPointer = std::shared_ptr<ServerWebSocket>;

    /// A connection's share of the quotas.
    struct Admission {
        ScopeExit address_slot;
        ScopeExit anonymous_slot;
        ScopeExit server_slot;
    };

    Task accept_connections(std::shared_ptr<Impl> self) {
        while (acceptor_.is_open()) {
            auto [error, tcp_socket] = co_await acceptor_.async_accept(asio::as_tuple(use_awaitable));
            if (error) {
                // Probably out of descriptors. The pending connections stay in the kernel's backlog.
                Timer retry_timer(acceptor_.get_executor(), 100ms);
                co_await retry_timer.async_wait(use_awaitable);
                continue;
            }
            const IpAddress peer = to_ip_address(tcp_socket.remote_endpoint(error).address());
            if (error || connection_count_ >= config_.max_connections) continue;
            tcp_socket.set_option(asio::ip::tcp::no_delay(true), error);
            auto socket = std::make_shared<ServerWebSocket>(MovableSocket(std::move(tcp_socket)),
                                                            protocol::max_client_message_size);
            asio::co_spawn(acceptor_.get_executor(), serve_http(self, std::move(socket), peer), log_failure);
        }
    }

    /// Returns false if the connection would exceed a limit of its address.
    bool acquire_address_slots(const ClientAddress& origin, Admission& admission) {
        if (origin.is_local) return true;
        auto address_slot = connection_quota_.acquire(origin.address);
        auto anonymous_slot = anonymous_quota_.acquire(origin.address);
        if (!address_slot || !anonymous_slot ||
            !handshake_limit_.try_acquire(origin.address, get_steady_time()))
            return false;
        admission.address_slot = std::move(*address_slot);
        admission.anonymous_slot = std::move(*anonymous_slot);
        return true;
    }

    Task serve_http(std::shared_ptr<Impl> /*self*/, SocketPointer socket, IpAddress peer) {
        const bool is_proxied = config_.proxies.is_trusted(peer);
        ++connection_count_;
        Admission admission{.server_slot = make_scope_exit([this] { --connection_count_; })};
        if (!is_proxied &&
            !acquire_address_slots(config_.proxies.resolve_client_address(peer, ""), admission))
            co_return;

        auto& stream = socket->get_stream();
        HttpTimeout timeout(acceptor_.get_executor(), socket);
        timeout.restart();

        char first_byte = 0;
        co_await stream.get_socket().get_tcp_socket().async_receive(
            asio::buffer(&first_byte, 1), asio::socket_base::message_peek, use_awaitable);
        if (first_byte == tls_handshake_byte)
            co_await stream.start_tls(tls_).async_handshake(asio::ssl::stream_base::server, use_awaitable);

        beast::flat_buffer buffer(max_header_size + 1);
        for (bool keep_alive = true; keep_alive; timeout.restart()) {
            beast::http::request_parser<beast::http::empty_body> parser;
            parser.header_limit(max_header_size);
            const auto [error, length] = co_await beast::http::async_read_header(
                stream, buffer, parser, asio::as_tuple(use_awaitable));
            if (error && (error == beast::http::error::end_of_stream || !parser.got_some())) co_return;
            const BeastRequest& request = parser.get();
            ClientAddress origin = resolve_origin(request, peer);

            auto response = validate_request(request, error, parser.is_done(), stream.is_secure(), is_proxied,
                                             is_loopback(peer));
            if (!response && beast::websocket::is_upgrade(request)) {
                if (is_proxied && !acquire_address_slots(origin, admission)) co_return;
                origin.page_origin = request[beast::http::field::origin];
                origin.site_origin =
                    origin.page_origin.empty()
                        ? get_native_game_origin(to_request(request, stream.is_secure(), is_proxied),
                                                 is_proxied)
                        : origin.page_origin;
                co_await socket->get_beast_stream().async_accept(request, use_awaitable);
                co_return start_websocket(socket, origin, std::move(admission));
            }
            keep_alive = !response && request.keep_alive();
            if (!response)
                response = co_await request_response(to_request(request, stream.is_secure(), is_proxied),
                                                     origin, parse_credentials(request));

            timeout.restart();
            BeastResponse reply = to_response(request, *response, keep_alive);
            co_await beast::http::async_write(stream, reply, use_awaitable);
        }
    }

    ClientAddress resolve_origin(const BeastRequest& request, const IpAddress& peer) {
        const std::string forwarded = get_forwarded_for(request);
        if (!forwarded.empty() && !config_.proxies.is_trusted(peer) &&
            !std::exchange(has_warned_of_proxy_, true)) {
            spdlog::warn(
                "{0} says that it is a proxy, so everyone behind it shares one address's limits. If it is yours, start with --trusted-proxy {0}",
                format_ip(peer));
        }
        return config_.proxies.resolve_client_address(peer, forwarded);
    }

    asio::awaitable<std::shared_ptr<const HttpResponse>, Executor> request_response(
        HttpRequest request, ClientAddress origin, HttpCredentials credentials) {
        struct Pending {
            Timer ready;
            std::shared_ptr<const HttpResponse> response;
        };
        const auto pending =
            std::make_shared<Pending>(Pending{Timer(acceptor_.get_executor(), Timer::time_point::max())});
        handlers_.on_request(std::move(request), origin, credentials,
                             [pending](std::shared_ptr<const HttpResponse> response) {
                                 pending->response = std::move(response);
                                 pending->ready.cancel();
                             });
        if (!pending->response) co_await pending->ready.async_wait(asio::as_tuple(use_awaitable));
        co_return pending->response;
    }

    void start_websocket(SocketPointer socket, ClientAddress origin, Admission admission) {
        const ConnectionId id = ++last_connection_id_;
        websockets_[id] = std::move(admission);
        const auto connection =
            std::make_shared<WebSocketConnection>(id, std::move(socket), contexts_, shared_from_this());
        connection->start_reading();
        handlers_.on_connect(connection, std::move(origin));
    }

    IoContextPool& contexts_;
    asio::basic_socket_acceptor<asio::ip::tcp, Executor> acceptor_;
    asio::ssl::context tls_;
    Config config_;
    Handlers handlers_;
    std::size_t connection_count_ = 0;
    AddressQuota connection_quota_{config_.max_per_address};
    AddressQuota anonymous_quota_{config_.max_anonymous_per_address};
    AddressRateLimit handshake_limit_{4'000, 10ms};
    std::unordered_map<ConnectionId, Admission> websockets_;
    ConnectionId last_connection_id_ = 0;
    bool has_warned_of_proxy_ = false;
};

Listener::Listener(IoContextPool& contexts, platform::FileDescriptor socket, const TlsCertificates& tls,
                   Config config, Handlers handlers)
    : impl_(
          std::make_shared<Impl>(contexts, std::move(socket), tls, std::move(config), std::move(handlers))) {
    impl_->start_accepting();
}

Listener::~Listener() {
    impl_->stop_accepting();
}

void Listener::stop_accepting() {
    impl_->stop_accepting();
}

std::size_t Listener::count_websockets() const {
    return impl_->count_websockets();
}

}  // namespace stampede::server
