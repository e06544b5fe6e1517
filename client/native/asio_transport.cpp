#include "client/native/asio_transport.hpp"

#include <filesystem>
#include <system_error>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ssl/context.hpp>

#include "client/native/udp_socket.hpp"
#include "client/native/websocket_channel.hpp"
#include "common/crypto/aes_gcm_cipher.hpp"
#include "common/io/platform.hpp"

namespace stampede::client {

namespace asio = boost::asio;

namespace {

void load_certificate_authorities(asio::ssl::context& context) {
    context.set_default_verify_paths();
    // The client archive bundles Debian's OpenSSL, whose default paths do not exist on other distributions.
    if (std::error_code ignored; platform::get_environment_variable("SSL_CERT_FILE") ||
                                 platform::get_environment_variable("SSL_CERT_DIR") ||
                                 std::filesystem::exists(X509_get_default_cert_file(), ignored)) {
        return;
    }
    if (const auto bundle = platform::find_certificate_bundle()) {
        // With an unreadable bundle no server is certified, and its fingerprint is checked instead.
        boost::system::error_code ignored;
        context.load_verify_file(bundle->string(), ignored);
    }
}

}  // namespace

AsioTransport::AsioTransport()
    : io_(std::make_unique<asio::io_context>(1)), polled_io_(std::make_unique<asio::io_context>(1)) {}
AsioTransport::~AsioTransport() = default;

std::unique_ptr<ControlChannel> AsioTransport::open_control_channel(const Address& address,
                                                                    ControlChannel::Handlers handlers) {
    return std::make_unique<WebSocketChannel>(*io_, get_tls_context(is_host_name(address.host)), address,
                                              std::move(handlers));
}

std::unique_ptr<DatagramSocket> AsioTransport::open_datagram_socket(const Address& peer) {
    return std::make_unique<UdpSocket>(*polled_io_, peer);
}

std::unique_ptr<DatagramSocket> AsioTransport::open_broadcast_listener(std::uint16_t port) {
    return std::make_unique<UdpSocket>(*polled_io_, port);
}

protocol::DatagramCipherFactory AsioTransport::get_cipher_factory() const {
    return make_aes_gcm_cipher;
}

void AsioTransport::flush_closed_channels() {
    run_for(30ms);
}

void AsioTransport::poll_events() {
    io_->restart();
    io_->poll();
}

void AsioTransport::run_for(Time duration) {
    io_->restart();
    const auto work_guard = asio::make_work_guard(*io_);
    io_->poll();
    io_->run_for(duration);
}

asio::ssl::context& AsioTransport::get_tls_context(bool verifies_authority) {
    auto& context = verifies_authority ? verifying_tls_ : pinning_tls_;
    if (!context) {
        context = std::make_unique<asio::ssl::context>(asio::ssl::context::tls_client);
        SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
        if (verifies_authority) load_certificate_authorities(*context);
    }
    return *context;
}

}  // namespace stampede::client
