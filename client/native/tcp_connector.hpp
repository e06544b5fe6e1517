#pragma once

#include <functional>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "common/util/address.hpp"
#include "common/util/result.hpp"

namespace stampede::client {

using TcpSocket =
    boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;
using ConnectHandler = std::function<void(Result<TcpSocket>&&)>;

/// Connects to `address` and calls `on_complete` once. The resolved addresses are tried concurrently, with
/// staggered starts (RFC 8305). If `address` has no port, 443 is tried after `default_port`.
void connect_tcp(boost::asio::io_context& io, const Address& address, ConnectHandler on_complete);

}  // namespace stampede::client
