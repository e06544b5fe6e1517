#include "common/crypto/crypto.hpp"

#include <format>
#include <stdexcept>
#include <utility>

#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>

#include "common/util/handle.hpp"

namespace stampede {
namespace {

using KeyHandle = Handle<EVP_PKEY, EVP_PKEY_free>;
using DigestHandle = Handle<EVP_MD_CTX, EVP_MD_CTX_free>;

constexpr std::size_t signature_size = 64;

void check_openssl(bool succeeded, const char* operation) {
    if (!succeeded) throw std::runtime_error(std::format("OpenSSL could not {}", operation));
}

KeyHandle load_private_key(BytesView secret) {
    KeyHandle key(
        EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, as_unsigned_bytes(secret), secret.size()));
    check_openssl(key != nullptr, "load a key");
    return key;
}

}  // namespace

Bytes generate_random_bytes(std::size_t count) {
    Bytes bytes(count, '\0');
    check_openssl(RAND_bytes(as_writable_bytes(bytes), static_cast<int>(count)) == 1, "draw random bytes");
    return bytes;
}

std::uint64_t generate_random_u64() {
    const Bytes bytes = generate_random_bytes(8);
    return std::uint64_t{read_u32(bytes)} << 32U | read_u32(BytesView(bytes).substr(4));
}

Bytes compute_hmac_sha256(BytesView key, BytesView data) {
    Bytes digest(sha256_size, '\0');
    check_openssl(HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), as_unsigned_bytes(data),
                       data.size(), as_writable_bytes(digest), nullptr) != nullptr,
                  "hash");
    return digest;
}

Bytes hash_password(BytesView password, BytesView salt) {
    constexpr std::uint64_t cost = 1U << 14U;
    constexpr std::uint64_t block_size = 8;
    Bytes digest(sha256_size, '\0');
    check_openssl(EVP_PBE_scrypt(password.data(), password.size(), as_unsigned_bytes(salt), salt.size(), cost,
                                 block_size, 1, 0, as_writable_bytes(digest), digest.size()) == 1,
                  "hash a password");
    return digest;
}

bool compare_secrets(BytesView a, BytesView b) {
    return CRYPTO_memcmp(compute_sha256(a).data(), compute_sha256(b).data(), sha256_size) == 0;
}

SigningKey::SigningKey(Bytes secret) : secret_(std::move(secret)), public_key_(size, '\0') {
    std::size_t length = size;
    check_openssl(EVP_PKEY_get_raw_public_key(load_private_key(secret_).get(), as_writable_bytes(public_key_),
                                              &length) == 1,
                  "derive a public key");
}

Bytes SigningKey::sign(BytesView message) const {
    const KeyHandle key = load_private_key(secret_);
    const DigestHandle context(EVP_MD_CTX_new());
    Bytes signature(signature_size, '\0');
    std::size_t length = signature.size();
    check_openssl(EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
                      EVP_DigestSign(context.get(), as_writable_bytes(signature), &length,
                                     as_unsigned_bytes(message), message.size()) == 1,
                  "sign");
    return signature;
}

bool verify_signature(BytesView public_key, BytesView message, BytesView signature) {
    const KeyHandle key(EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, as_unsigned_bytes(public_key),
                                                    public_key.size()));
    const DigestHandle context(EVP_MD_CTX_new());
    const bool is_valid = key &&
                          EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
                          EVP_DigestVerify(context.get(), as_unsigned_bytes(signature), signature.size(),
                                           as_unsigned_bytes(message), message.size()) == 1;
    // An error left in the thread's OpenSSL error queue would be attributed to the next TLS operation.
    ERR_clear_error();
    return is_valid;
}

}  // namespace stampede
