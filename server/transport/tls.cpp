#include "server/transport/tls.hpp"

#include <format>
#include <utility>

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include "common/io/certificate.hpp"
#include "common/io/files.hpp"
#include "common/io/program.hpp"
#include "common/protocol/login.hpp"
#include "common/util/handle.hpp"

namespace stampede::server {
namespace {

constexpr std::size_t max_pem_size = 256 * 1024;

/// From PEM that holds a key and a chain of certificates, the server's own first.
Result<std::shared_ptr<SSL_CTX>> make_context(const std::string& pem) {
    std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
    SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
    SSL_CTX_set_options(context.get(), SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
    // A client checks the certificate on every connection, so it never resumes one.
    SSL_CTX_set_num_tickets(context.get(), 0);
    SSL_CTX_set_session_cache_mode(context.get(), SSL_SESS_CACHE_OFF);

    const auto open_pem = [&pem] {
        return Handle<BIO, BIO_free>(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())));
    };
    const auto chain = open_pem();
    const auto read_certificate = [&chain] {
        return Handle<X509, X509_free>(PEM_read_bio_X509(chain.get(), nullptr, nullptr, nullptr));
    };
    // An empty passphrase, or OpenSSL would stop to ask for one on the terminal.
    std::string passphrase;
    const Handle<EVP_PKEY, EVP_PKEY_free> key(
        PEM_read_bio_PrivateKey(open_pem().get(), nullptr, nullptr, passphrase.data()));
    const auto leaf = read_certificate();
    const bool matched =
        leaf && key && SSL_CTX_use_cert_and_key(context.get(), leaf.get(), key.get(), nullptr, 1) == 1;
    while (const auto issuer = matched ? read_certificate() : nullptr)
        SSL_CTX_add1_chain_cert(context.get(), issuer.get());
    ERR_clear_error();

    if (!leaf) return make_error("there is no PEM certificate");
    if (!key) return make_error("there is no PEM private key without a passphrase; name its file with --key");
    if (!matched) return make_error("the key is not the certificate's");
    return context;
}

}  // namespace

TlsCertificates::TlsCertificates(const std::string& own_pem, Files files)
    : self_signed_(unwrap_or_throw(make_context(own_pem))),
      fingerprint_(io::compute_fingerprint(SSL_CTX_get0_certificate(self_signed_.get()))),
      files_(std::move(files)) {
    unwrap_or_throw(reload_files());
    SSL_CTX_set_tlsext_servername_callback(self_signed_.get(), choose_certificate);
    SSL_CTX_set_tlsext_servername_arg(self_signed_.get(), this);
}

int TlsCertificates::choose_certificate(SSL* connection, int* /*alert*/, void* self) {
    SSL_CTX* const issued_context = static_cast<TlsCertificates*>(self)->issued_.get();
    const char* const server_name = SSL_get_servername(connection, TLSEXT_NAMETYPE_host_name);
    if (issued_context != nullptr && server_name != nullptr &&
        X509_check_host(SSL_CTX_get0_certificate(issued_context), server_name, 0, 0, nullptr) == 1) {
        SSL_set_SSL_CTX(connection, issued_context);
    }
    return SSL_TLSEXT_ERR_OK;
}

SSL_CTX* TlsCertificates::share_context() const {
    SSL_CTX_up_ref(self_signed_.get());
    return self_signed_.get();
}

std::vector<std::string> TlsCertificates::get_login_names() const {
    std::vector<std::string> names{protocol::make_fingerprint_identity(fingerprint_)};
    if (!issued_) return names;
    const X509* const certificate = SSL_CTX_get0_certificate(issued_.get());
    names.push_back(protocol::make_fingerprint_identity(io::compute_fingerprint(certificate)));
    const Handle<GENERAL_NAMES, GENERAL_NAMES_free> subjects(
        static_cast<GENERAL_NAMES*>(X509_get_ext_d2i(certificate, NID_subject_alt_name, nullptr, nullptr)));
    for (int index = 0; index < sk_GENERAL_NAME_num(subjects.get()); ++index) {
        const GENERAL_NAME* const subject = sk_GENERAL_NAME_value(subjects.get(), index);
        if (subject->type != GEN_DNS) continue;
        const unsigned char* const host = ASN1_STRING_get0_data(subject->d.dNSName);
        names.push_back(protocol::make_host_identity(
            fold_case(std::string(host, host + ASN1_STRING_length(subject->d.dNSName)))));
    }
    return names;
}

Result<bool> TlsCertificates::reload_files() {
    if (files_.certificate.empty()) return false;
    const auto certificate = read_file(files_.certificate, max_pem_size);
    const auto key = files_.key.empty() ? Bytes() : read_file(files_.key, max_pem_size);
    if (!certificate || !key) return make_error(certificate ? key.error() : certificate.error());

    const std::string pem = *certificate + '\n' + *key;
    if (std::exchange(issued_pem_, pem) == pem) return false;
    const auto context = make_context(pem);
    if (!context)
        return make_error(std::format("cannot use {}: {}", files_.certificate.string(), context.error()));
    issued_ = *context;
    return true;
}

}  // namespace stampede::server
