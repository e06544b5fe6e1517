#pragma once

#include <functional>
#include <memory>

#include "common/io/file_descriptor.hpp"
#include "server/model/connection.hpp"
#include "server/transport/http.hpp"
#include "server/transport/ip.hpp"
#include "server/transport/tls.hpp"

namespace stampede::server {

class IoContextPool;

/// The TCP side of the port: HTTP and the control channel's WebSocket, each plain or with TLS. It runs on the
/// control thread. A failure ends only the connection that it happens on.
class Listener {
public:
    struct Config {
        TrustedProxies proxies;
        std::size_t max_connections = 0;
        std::size_t max_per_address = 0;
        /// Of those, how many may be anonymous: web requests, and WebSockets before
        /// `Connection::mark_logged_in`.
        std::size_t max_anonymous_per_address = 0;
    };

    using Respond = std::function<void(std::shared_ptr<const HttpResponse>)>;

    struct Handlers {
        std::function<void(std::shared_ptr<Connection>, ClientAddress)> on_connect;
        std::function<void(ConnectionId, BytesView)> on_message;
        /// A race packet from a connection that has a route. Called on the thread of that route's shard.
        std::function<void(std::size_t shard_index, ConnectionId, BytesView)> on_packet;
        std::function<void(ConnectionId)> on_disconnect;
        /// Must call `Respond` once, now or later.
        std::function<void(HttpRequest, const ClientAddress&, const HttpCredentials&, Respond)> on_request;
    };

    Listener(IoContextPool& contexts, platform::FileDescriptor socket, const TlsCertificates& tls,
             Config config, Handlers handlers);
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener();

    void stop_accepting();
    [[nodiscard]] std::size_t count_websockets() const;

private:
    class Impl;
    /// Shared with the connections, which the io_context may destroy later.
    std::shared_ptr<Impl> impl_;
};

}  // namespace stampede::server
