#pragma once

#include <cstdint>
#include <memory>

#include "client/core/session/transport.hpp"
#include "common/util/time.hpp"

namespace boost::asio {
class io_context;
namespace ssl {
class context;
}
}  // namespace boost::asio

namespace stampede::client {

/// TLS WebSockets and UDP sockets on one Asio event loop.
class AsioTransport final : public Transport {
public:
    AsioTransport();
    ~AsioTransport() override;

    std::unique_ptr<ControlChannel> open_control_channel(const Address& address,
                                                         ControlChannel::Handlers handlers) override;
    std::unique_ptr<DatagramSocket> open_datagram_socket(const Address& peer) override;
    std::unique_ptr<DatagramSocket> open_broadcast_listener(std::uint16_t port) override;
    [[nodiscard]] protocol::DatagramCipherFactory get_cipher_factory() const override;
    void poll_events() override;
    void flush_closed_channels() override;

    /// Runs the event loop for `duration`.
    void run_for(Time duration);

private:
    /// Created on first use, since loading the system's certificate authorities is slow.
    boost::asio::ssl::context& get_tls_context(bool verifies_authority);

    std::unique_ptr<boost::asio::ssl::context> pinning_tls_;
    std::unique_ptr<boost::asio::ssl::context> verifying_tls_;
    std::unique_ptr<boost::asio::io_context> io_;
    /// Never run. It owns the polled UDP sockets, whose datagrams must not wake the process.
    std::unique_ptr<boost::asio::io_context> polled_io_;
};

}  // namespace stampede::client
