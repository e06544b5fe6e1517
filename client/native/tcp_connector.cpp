#include "client/native/tcp_connector.hpp"

#include <deque>
#include <format>
#include <list>
#include <memory>
#include <utility>
#include <vector>

#include <boost/asio/steady_timer.hpp>

#include "common/util/time.hpp"

namespace stampede::client {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

/// RFC 8305's delay between attempts.
constexpr Time attempt_delay = 250ms;
/// Longer, so that an unrelated web server on port 443 does not win against a game server with high latency.
constexpr Time fallback_port_delay = 1500ms;
constexpr Time connect_timeout = 6s;

class TcpConnector : public std::enable_shared_from_this<TcpConnector> {
public:
    TcpConnector(asio::io_context& io, Address address, ConnectHandler on_complete)
        : io_(io),
          address_(std::move(address)),
          on_complete_(std::move(on_complete)),
          resolver_(io),
          timer_(io) {}

    void start_resolving() {
        ErrorCode parse_error;
        const auto literal = asio::ip::make_address(address_.host, parse_error);
        if (!parse_error) return connect_to_hosts({literal});
        resolver_.async_resolve(
            address_.host, "0", tcp::resolver::numeric_service,
            [self = shared_from_this()](ErrorCode error, const tcp::resolver::results_type& results) {
                if (error || results.empty()) {
                    return self->complete_with(make_error(
                        std::format("Cannot find the host '{}'. Check the spelling and your network.",
                                    self->address_.host)));
                }
                // IPv4 and IPv6 are interleaved, so that an unreachable family costs one `attempt_delay`.
                std::vector<asio::ip::address> hosts;
                std::size_t insert_index = 1;
                for (const auto& entry : results) {
                    const auto host = entry.endpoint().address();
                    const bool is_other_family = !hosts.empty() && host.is_v6() != hosts.front().is_v6() &&
                                                 insert_index < hosts.size();
                    hosts.insert(is_other_family ? hosts.begin() + static_cast<std::ptrdiff_t>(std::exchange(
                                                                       insert_index, insert_index + 2))
                                                 : hosts.end(),
                                 host);
                }
                self->connect_to_hosts(hosts);
            });
    }

private:
    void connect_to_hosts(const std::vector<asio::ip::address>& hosts) {
        for (const auto& host : hosts)
            pending_endpoints_.emplace_back(host, address_.port.value_or(default_port));
        if (!address_.port) {
            for (const auto& host : hosts) pending_endpoints_.emplace_back(host, https_port);
        }
        start_next_attempt();
    }

    void start_next_attempt() {
        if (!on_complete_) return;
        if (pending_endpoints_.empty()) {
            return complete_with(make_error(
                std::format("Cannot reach {}: {}. Check the address, and that the server is running.",
                            address_.format_authority(), first_error_.message())));
        }
        const tcp::endpoint target = pending_endpoints_.front();
        pending_endpoints_.pop_front();
        TcpSocket& socket = attempts_.emplace_back(io_.get_executor());
        ++active_attempt_count_;
        socket.async_connect(target, [self = shared_from_this(), &socket](ErrorCode error) {
            if (!error) return self->complete_with(std::move(socket));
            if (self->first_error_ == asio::error::timed_out) self->first_error_ = error;
            if (--self->active_attempt_count_ == 0) self->start_next_attempt();
        });

        const bool changes_port =
            !pending_endpoints_.empty() && pending_endpoints_.front().port() != target.port();
        const Time next_delay = changes_port ? fallback_port_delay : attempt_delay;
        timer_.expires_after(pending_endpoints_.empty() ? connect_timeout : next_delay);
        // `expires_after` cannot cancel an expired wait, so the handler checks the attempt count.
        timer_.async_wait([self = shared_from_this(), attempt_count = attempts_.size()](ErrorCode cancelled) {
            if (!cancelled && self->attempts_.size() == attempt_count) self->start_next_attempt();
        });
    }

    void complete_with(Result<TcpSocket> result) {
        timer_.cancel();
        ErrorCode ignored;
        for (TcpSocket& attempt : attempts_) attempt.close(ignored);
        if (const ConnectHandler on_complete = std::exchange(on_complete_, nullptr))
            on_complete(std::move(result));
    }

    asio::io_context& io_;
    Address address_;
    ConnectHandler on_complete_;
    tcp::resolver resolver_;
    asio::steady_timer timer_;
    std::deque<tcp::endpoint> pending_endpoints_;
    std::list<TcpSocket> attempts_;
    int active_attempt_count_ = 0;
    ErrorCode first_error_ = asio::error::timed_out;
};

}  // namespace

void connect_tcp(asio::io_context& io, const Address& address, ConnectHandler on_complete) {
    std::make_shared<TcpConnector>(io, address, std::move(on_complete))->start_resolving();
}

}  // namespace stampede::client
