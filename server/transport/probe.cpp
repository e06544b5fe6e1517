#include "server/transport/probe.hpp"

#include <format>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "common/util/text.hpp"
#include "common/util/time.hpp"
#include "server/transport/http_messages.hpp"

namespace stampede::server {

Result<> probe_health(const Address& address) {
    namespace asio = boost::asio;
    namespace http = boost::beast::http;
    asio::io_context io;
    asio::ip::tcp::socket socket(io);
    boost::beast::flat_buffer buffer;
    http::response_parser<http::string_body> response;
    socket.async_connect({asio::ip::make_address(address.host), address.port.value_or(default_port)},
                         [&](boost::system::error_code error) {
                             if (!error)
                                 http::write(socket, BeastRequest(http::verb::get, "/healthz", 10), error);
                             if (!error) http::async_read(socket, buffer, response, [](auto&&...) {});
                         });
    io.run_for(3s);
    if (!response.is_done())
        return make_error(std::format("the server at {} does not answer", address.format_authority()));
    if (response.get().result() == http::status::ok) return {};
    return make_error(std::format("the server at {} is unhealthy: {}", address.format_authority(),
                                  trim_whitespace(response.get().body())));
}

}  // namespace stampede::server
