#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "client/cli/commands.hpp"
#include "client/core/session/client.hpp"
#include "client/native/asio_transport.hpp"
#include "client/native/local_server.hpp"

namespace stampede::client {

/// Creates Clients of the server in the ServerOptions, on one transport that they must not outlive.
class ClientFactory {
public:
    explicit ClientFactory(ServerOptions options);
    ClientFactory(const ClientFactory&) = delete;
    ClientFactory& operator=(const ClientFactory&) = delete;
    /// Flushes the Leave messages of destroyed clients.
    ~ClientFactory();

    /// Logs in as a bot, with the key stored for `name`; creates that key on first use.
    std::unique_ptr<Client> connect_bot(const std::string& name, KeySource key_source);
    /// Logs in with a temporary key and no name, which can read boards and creates no player.
    std::unique_ptr<Client> connect_anonymously();
    /// Updates `client`, and throws if its connection or its lobby request has failed.
    void update_client(Client& client, Time now);

    [[nodiscard]] AsioTransport& get_transport() { return transport_; }
    [[nodiscard]] const Address& get_address() const { return address_; }

private:
    ServerOptions options_;
    std::optional<LocalServer> local_server_;
    Address address_;
    KnownServers known_servers_;
    std::set<std::string> printed_notices_;
    AsioTransport transport_;
};

}  // namespace stampede::client
