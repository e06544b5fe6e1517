#include "client/native/udp_socket.hpp"

#include <array>
#include <cstddef>

#include "common/protocol/constants.hpp"

namespace stampede::client {

namespace asio = boost::asio;

UdpSocket::UdpSocket(asio::io_context& io, const Address& peer) : socket_(io) {
    boost::system::error_code ignored;
    peer_ = {asio::ip::make_address(peer.host, ignored), peer.port.value_or(default_port)};
    socket_.open(peer_.protocol(), ignored);
    socket_.non_blocking(true, ignored);
}

UdpSocket::UdpSocket(asio::io_context& io, std::uint16_t port) : UdpSocket(io, Address{"0.0.0.0", port}) {
    boost::system::error_code ignored;
    socket_.set_option(asio::ip::udp::socket::reuse_address(true), ignored);
    socket_.bind(peer_, ignored);
}

void UdpSocket::send_datagram(BytesView datagram) {
    boost::system::error_code ignored;
    socket_.send_to(asio::buffer(datagram), peer_, 0, ignored);
}

void UdpSocket::receive_datagrams(const std::function<void(BytesView)>& on_datagram) {
    // Bounds the time that a flood can delay a frame.
    constexpr int max_batch_size = 512;
    std::array<char, protocol::max_datagram_size + 300> buffer{};
    boost::system::error_code error;
    for (int count = 0; count < max_batch_size; ++count) {
        const std::size_t length = socket_.receive_from(asio::buffer(buffer), sender_, 0, error);
        if (error) return;
        on_datagram({buffer.data(), length});
    }
}

}  // namespace stampede::client
