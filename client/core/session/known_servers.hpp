#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/util/address.hpp"
#include "common/util/result.hpp"

namespace stampede::client {

struct KnownServer {
    /// HOST:PORT
    std::string address;
    /// The pinned fingerprint, or "certified" if a public certificate authority is required.
    std::string fingerprint;
    std::string password;
    std::string access_token;
    /// This computer's own server.
    bool is_local = false;
};

/// Persistent storage for KnownServers. Several processes may share one store.
class KnownServerStore {
public:
    struct Contents {
        /// The valid entries, most recent first.
        std::vector<KnownServer> servers;
        /// The first error, with its location; empty if there is none.
        std::string load_error;
    };

    virtual ~KnownServerStore() = default;

    virtual Contents load_servers() = 0;
    /// Replaces all entries.
    virtual Result<> save_servers(std::span<const KnownServer> servers) = 0;
};

/// The certificate trust policy (trust on first use), and each server's saved password.
///
/// A store with a load error may pin any server's certificate. Until it is repaired it is never written, and
/// no certificate is trusted on first use.
class KnownServers {
public:
    explicit KnownServers(std::unique_ptr<KnownServerStore> store);

    /// Returns the `Login::server` to sign, or the reason not to log in. The first `fingerprint` seen at
    /// `address` is pinned. A certified certificate may replace a pinned one, but never the reverse.
    Result<std::string> check_certificate(const Address& address, const std::string& fingerprint,
                                          bool is_certified);
    /// Pins `fingerprint` for `address`, replacing any earlier pin.
    void trust_certificate(const Address& address, const std::string& fingerprint);
    /// Like `trust_certificate`, and excludes `address` from `list_recent`.
    void trust_local_server(const Address& address, const std::string& fingerprint);

    /// Saves the credentials of a successful login, and makes `address` the most recent server.
    void record_login(const Address& address, const std::string& password, const std::string& access_token);
    /// Empty if none is saved.
    [[nodiscard]] std::string get_password(const Address& address) const;
    /// Empty unless `password` is the saved one.
    [[nodiscard]] std::string get_access_token(const Address& address, const std::string& password) const;
    /// Most recent first.
    [[nodiscard]] std::vector<Address> list_recent() const;

    /// The error of the last load; empty if there was none.
    [[nodiscard]] const std::string& get_load_error() const { return load_error_; }

private:
    /// Adds the stored entries whose addresses are not in `servers_`, and updates `load_error_`.
    void merge_stored_servers();
    /// Null if `address` is unknown.
    [[nodiscard]] const KnownServer* find_server(const Address& address) const;
    KnownServer& find_or_add_server(const Address& address);
    void save_servers();

    std::unique_ptr<KnownServerStore> store_;
    std::string load_error_;
    std::vector<KnownServer> servers_;
};

}  // namespace stampede::client
