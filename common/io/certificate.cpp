#include "common/io/certificate.hpp"

#include <stdexcept>

#include <openssl/ec.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include "common/crypto/crypto.hpp"
#include "common/util/handle.hpp"

namespace stampede::io {

std::string make_self_signed_pem() {
    const Handle<EVP_PKEY, EVP_PKEY_free> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"));
    const Handle<X509, X509_free> certificate(X509_new());
    const Handle<BIO, BIO_free> pem(BIO_new(BIO_s_mem()));
    X509* const x509 = certificate.get();
    const Handle<X509_NAME, X509_NAME_free> subject(X509_NAME_new());
    X509_NAME* const name = subject.get();
    const bool succeeded =
        key && X509_set_version(x509, X509_VERSION_3) == 1 &&
        ASN1_INTEGER_set_uint64(X509_get_serialNumber(x509), generate_random_u64() >> 1U) == 1 &&
        ASN1_TIME_set_string_X509(X509_getm_notBefore(x509), "20200101000000Z") == 1 &&
        // RFC 5280's value for a certificate with no end date.
        ASN1_TIME_set_string_X509(X509_getm_notAfter(x509), "99991231235959Z") == 1 &&
        X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, as_unsigned_bytes("Stampede server"), -1, -1,
                                   0) == 1 &&
        X509_set_subject_name(x509, name) == 1 && X509_set_issuer_name(x509, name) == 1 &&
        X509_set_pubkey(x509, key.get()) == 1 && X509_sign(x509, key.get(), EVP_sha256()) > 0 &&
        PEM_write_bio_PrivateKey(pem.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1 &&
        PEM_write_bio_X509(pem.get(), x509) == 1;
    if (!succeeded) throw std::runtime_error("OpenSSL could not make a certificate");

    std::string text(BIO_ctrl_pending(pem.get()), '\0');
    BIO_read(pem.get(), text.data(), static_cast<int>(text.size()));
    return text;
}

std::string compute_fingerprint(const X509* certificate) {
    Bytes digest(EVP_MAX_MD_SIZE, '\0');
    unsigned length = 0;
    X509_digest(certificate, EVP_sha256(), as_writable_bytes(digest), &length);
    return to_hex(digest.substr(0, length));
}

}  // namespace stampede::io
