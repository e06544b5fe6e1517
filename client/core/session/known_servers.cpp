#include "client/core/session/known_servers.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "common/protocol/login.hpp"

namespace stampede::client {
namespace {

constexpr const char* certified_marker = "certified";
constexpr std::size_t max_known_servers = 1'000;

}  // namespace

KnownServers::KnownServers(std::unique_ptr<KnownServerStore> store) : store_(std::move(store)) {
    merge_stored_servers();
}

void KnownServers::merge_stored_servers() {
    KnownServerStore::Contents contents = store_->load_servers();
    load_error_ = std::move(contents.load_error);
    for (KnownServer& server : contents.servers) {
        if (servers_.size() < max_known_servers &&
            !std::ranges::contains(servers_, server.address, &KnownServer::address))
            servers_.push_back(std::move(server));
    }
}

const KnownServer* KnownServers::find_server(const Address& address) const {
    const auto found = std::ranges::find(servers_, address.format_authority(), &KnownServer::address);
    return found == servers_.end() ? nullptr : &*found;
}

KnownServer& KnownServers::find_or_add_server(const Address& address) {
    const auto found = std::ranges::find(servers_, address.format_authority(), &KnownServer::address);
    if (found != servers_.end()) return *found;
    if (servers_.size() >= max_known_servers) servers_.pop_back();
    return servers_.emplace_back(KnownServer{address.format_authority()});
}

Result<std::string> KnownServers::check_certificate(const Address& address, const std::string& fingerprint,
                                                    bool is_certified) {
    // Since the last load, the player may have repaired the store, or another process added to it.
    if (find_server(address) == nullptr) merge_stored_servers();
    const KnownServer* const server = find_server(address);
    if (server == nullptr && !is_certified && !load_error_.empty()) {
        return make_error(std::format(
            "The certificate of {} cannot be checked, because of an error in {}. Repair that file, or ask the host whether its fingerprint is {}.",
            address.format_authority(), load_error_, fingerprint));
    }
    const std::string pinned = server == nullptr ? "" : server->fingerprint;
    if (is_certified || pinned.empty())
        trust_certificate(address, is_certified ? certified_marker : fingerprint);
    if (is_certified) return protocol::make_host_identity(address.host);
    if (pinned.empty() || pinned == fingerprint) return protocol::make_fingerprint_identity(fingerprint);
    return make_error(std::format(
        "{} {}. Its host may have set it up anew, or someone may be posing as it. Ask the host whether its fingerprint is {}.",
        address.format_authority(),
        pinned == certified_marker ? "no longer shows a valid certificate from a public authority"
                                   : "shows a different certificate than last time",
        fingerprint));
}

void KnownServers::trust_certificate(const Address& address, const std::string& fingerprint) {
    if (std::exchange(find_or_add_server(address).fingerprint, fingerprint) != fingerprint) save_servers();
}

void KnownServers::trust_local_server(const Address& address, const std::string& fingerprint) {
    find_or_add_server(address).is_local = true;
    trust_certificate(address, fingerprint);
}

void KnownServers::record_login(const Address& address, const std::string& password,
                                const std::string& access_token) {
    KnownServer& server = find_or_add_server(address);
    if (&server == &servers_.front() && server.password == password && server.access_token == access_token)
        return;
    server.password = password;
    server.access_token = access_token;
    std::rotate(servers_.data(), &server, &server + 1);
    save_servers();
}

std::string KnownServers::get_password(const Address& address) const {
    const KnownServer* const server = find_server(address);
    return server == nullptr ? "" : server->password;
}

std::string KnownServers::get_access_token(const Address& address, const std::string& password) const {
    const KnownServer* const server = find_server(address);
    return server == nullptr || server->password != password ? "" : server->access_token;
}

std::vector<Address> KnownServers::list_recent() const {
    std::vector<Address> addresses;
    for (const KnownServer& server : servers_) {
        if (const auto address = parse_address(server.address); address && !server.is_local)
            addresses.push_back(*address);
    }
    return addresses;
}

void KnownServers::save_servers() {
    // Entries that other processes have added since the last load must not be lost.
    merge_stored_servers();
    if (!load_error_.empty()) return;
    // A read-only profile remains playable, so a write error is ignored.
    (void)store_->save_servers(servers_);
}

}  // namespace stampede::client
