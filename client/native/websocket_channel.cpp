#include "client/native/websocket_channel.hpp"

#include <format>
#include <utility>

#include <boost/asio/steady_timer.hpp>

#include "client/native/tcp_connector.hpp"
#include "common/io/certificate.hpp"
#include "common/io/websocket.hpp"
#include "common/protocol/constants.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using io::ErrorCode;

constexpr Time handshake_timeout = 10s;
constexpr Time idle_timeout = 20s;

}  // namespace

bool is_host_name(const std::string& host) {
    ErrorCode parse_error;
    asio::ip::make_address(host, parse_error);
    return parse_error.failed();
}

class WebSocketChannel::Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(asio::io_context& io, asio::ssl::context& tls_context, Address address, Handlers handlers)
        : io_(io),
          tls_context_(tls_context),
          address_(std::move(address)),
          handlers_(std::move(handlers)),
          handshake_timer_(io) {}

    void start_connecting() {
        connect_tcp(io_, address_, [self = shared_from_this()](Result<TcpSocket>&& socket) {
            if (!socket) return self->close_with_error(socket.error());
            if (self->has_owner_) self->start_tls_handshake(std::move(*socket));
        });
    }

    void send_message(Bytes message) {
        if (is_open_) socket_->send(std::make_shared<const Bytes>(std::move(message)));
    }

    void detach_owner() {
        has_owner_ = false;
        if (is_open_) {
            socket_->close();
        } else if (socket_) {
            socket_->get_stream().close();
        }
    }

private:
    void start_tls_handshake(TcpSocket tcp) {
        ErrorCode ignored;
        tcp.set_option(asio::ip::tcp::no_delay(true), ignored);
        const auto peer = tcp.remote_endpoint(ignored);
        peer_identity_.endpoint = {peer.address().to_string(), peer.port()};
        address_.port = peer.port();
        socket_ =
            std::make_shared<io::WebSocket>(std::move(tcp), protocol::max_server_message_size, idle_timeout);
        handshake_timer_.expires_after(handshake_timeout);
        handshake_timer_.async_wait([socket = socket_](ErrorCode cancelled) {
            if (!cancelled) socket->get_stream().close();
        });

        // The handshake accepts any certificate. OpenSSL still records its verification result, and the owner
        // applies the trust policy in `on_open`.
        const bool has_host_name = is_host_name(address_.host);
        auto& tls = socket_->get_stream().start_tls(tls_context_);
        SSL* const session = tls.native_handle();
        if (has_host_name) {
            SSL_set_tlsext_host_name(session, address_.host.c_str());
            SSL_set1_host(session, address_.host.c_str());
        }
        tls.async_handshake(asio::ssl::stream_base::client, [self = shared_from_this(), session,
                                                             has_host_name](ErrorCode error) {
            const X509* const certificate = error ? nullptr : SSL_get0_peer_certificate(session);
            if (certificate == nullptr) {
                return self->close_with_error(std::format(
                    "{} answered, but not with TLS. Check the port; or the server may be overloaded.",
                    self->address_.format_authority()));
            }
            self->peer_identity_.fingerprint = io::compute_fingerprint(certificate);
            self->peer_identity_.is_certified = has_host_name && SSL_get_verify_result(session) == X509_V_OK;
            self->start_websocket_handshake();
        });
    }

    void start_websocket_handshake() {
        const std::string host =
            address_.port == https_port ? Address{address_.host}.to_string() : address_.format_authority();
        socket_->get_beast_stream().async_handshake(
            response_, host, protocol::websocket_path, [self = shared_from_this()](ErrorCode error) {
                if (error) return self->close_with_error(self->format_upgrade_error());
                self->handshake_timer_.cancel();
                self->response_ = {};
                self->is_open_ = true;
                if (self->has_owner_) self->handlers_.on_open(self->peer_identity_);
                self->read_message();
            });
    }

    [[nodiscard]] std::string format_upgrade_error() const {
        const bool has_text_body = response_[beast::http::field::content_type].starts_with("text/plain");
        return std::format(
            "{} did not let the game in. {}", address_.format_authority(),
            has_text_body
                ? sanitise_text(trim_whitespace(response_.body()).substr(0, 200))
                : "Check that it is a Stampede server, and that any proxy passes WebSockets on to it.");
    }

    void read_message() {
        socket_->get_beast_stream().async_read(
            buffer_, [self = shared_from_this()](ErrorCode error, std::size_t length) {
                if (error)
                    return self->close_with_error(
                        std::format("The connection to {} was lost.", self->address_.format_authority()));
                if (self->has_owner_)
                    self->handlers_.on_message(
                        {static_cast<const char*>(self->buffer_.data().data()), length}, get_steady_time());
                self->buffer_.clear();
                self->read_message();
            });
    }

    void close_with_error(const std::string& reason) {
        handshake_timer_.cancel();
        is_open_ = false;
        if (socket_) socket_->get_stream().close();
        if (std::exchange(has_owner_, false)) handlers_.on_close(reason, get_steady_time());
    }

    asio::io_context& io_;
    asio::ssl::context& tls_context_;
    Address address_;
    Handlers handlers_;
    asio::steady_timer handshake_timer_;
    std::shared_ptr<io::WebSocket> socket_;
    PeerIdentity peer_identity_;
    beast::websocket::response_type response_;
    beast::flat_buffer buffer_;
    bool has_owner_ = true;
    bool is_open_ = false;
};

WebSocketChannel::WebSocketChannel(asio::io_context& io, asio::ssl::context& tls_context,
                                   const Address& address, Handlers handlers)
    : connection_(std::make_shared<Connection>(io, tls_context, address, std::move(handlers))) {
    connection_->start_connecting();
}

WebSocketChannel::~WebSocketChannel() {
    connection_->detach_owner();
}

void WebSocketChannel::send_message(Bytes message) {
    connection_->send_message(std::move(message));
}

}  // namespace stampede::client
