#pragma once

#include <string>

struct x509_st;

namespace stampede::io {

/// Generates a P-256 private key and a self-signed certificate with no expiry, as PEM.
std::string make_self_signed_pem();

/// The SHA-256 of the certificate, in lower-case hex.
std::string compute_fingerprint(const x509_st* certificate);

}  // namespace stampede::io
