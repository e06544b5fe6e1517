#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>

#include "client/core/session/transport.hpp"

namespace stampede::client {

class UdpSocket final : public DatagramSocket {
public:
    /// Sends to the IP address and port `peer`. The socket is unconnected, so it survives a change of
    /// network.
    UdpSocket(boost::asio::io_context& io, const Address& peer);
    /// Binds to `port` with SO_REUSEADDR, to receive broadcasts.
    UdpSocket(boost::asio::io_context& io, std::uint16_t port);

    void send_datagram(BytesView datagram) override;
    void receive_datagrams(const std::function<void(BytesView)>& on_datagram) override;
    [[nodiscard]] std::string get_sender() const override { return sender_.address().to_string(); }

private:
    boost::asio::ip::udp::socket socket_;
    boost::asio::ip::udp::endpoint peer_;
    boost::asio::ip::udp::endpoint sender_;
};

}  // namespace stampede::client
