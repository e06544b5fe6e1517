#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "common/util/result.hpp"

struct ssl_ctx_st;
struct ssl_st;

namespace stampede::server {

/// The server's certificates: its own, and perhaps one from an authority. That one is shown only to clients
/// that dial a name it is for, so those who dial an address never see it change when it is renewed.
class TlsCertificates {
public:
    struct Files {
        std::filesystem::path certificate;
        std::filesystem::path key;
    };

    /// Throws if either cannot be loaded. `files.certificate` may be empty.
    TlsCertificates(const std::string& own_pem, Files files);
    TlsCertificates(const TlsCertificates&) = delete;
    TlsCertificates& operator=(const TlsCertificates&) = delete;

    /// A new reference, for the caller to release.
    [[nodiscard]] ssl_ctx_st* share_context() const;
    [[nodiscard]] const std::string& get_fingerprint() const { return fingerprint_; }
    /// The values of `Login::server` that the certificates give this server.
    [[nodiscard]] std::vector<std::string> get_login_names() const;

    /// Loads the files again if they have changed, and returns whether they had. After an error the old
    /// certificate stays in use.
    Result<bool> reload_files();

private:
    using Context = std::shared_ptr<ssl_ctx_st>;

    static int choose_certificate(ssl_st* connection, int* alert, void* self);

    Context self_signed_;
    std::string fingerprint_;
    Files files_;
    Context issued_;
    std::string issued_pem_;
};

}  // namespace stampede::server
