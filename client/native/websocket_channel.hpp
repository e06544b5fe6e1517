#pragma once

#include <memory>
#include <string>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ssl/context.hpp>

#include "client/core/session/transport.hpp"

namespace stampede::client {

/// Whether `host` is a DNS name, which a certificate authority can certify, and not an IP address.
bool is_host_name(const std::string& host);

/// A ControlChannel over TCP, TLS and WebSocket.
class WebSocketChannel final : public ControlChannel {
public:
    /// Starts connecting to `address`. `io` and `tls_context` must outlive the connection.
    WebSocketChannel(boost::asio::io_context& io, boost::asio::ssl::context& tls_context,
                     const Address& address, Handlers handlers);
    WebSocketChannel(const WebSocketChannel&) = delete;
    WebSocketChannel& operator=(const WebSocketChannel&) = delete;
    ~WebSocketChannel() override;

    void send_message(Bytes message) override;

private:
    /// Shared with the pending asynchronous operations, which outlive the channel.
    class Connection;
    std::shared_ptr<Connection> connection_;
};

}  // namespace stampede::client
