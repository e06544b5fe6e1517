#include "server/model/access_rules.hpp"

#include "common/crypto/crypto.hpp"

namespace stampede::server {

std::string format_key_prefix(const PlayerKey& key) {
    return to_hex(key).substr(0, key_prefix_length);
}

std::string compute_password_verifier(BytesView secret, std::string_view password) {
    return password.empty()
               ? ""
               : "scrypt-1:" + to_hex(hash_password(password, compute_hmac_sha256(secret, "password salt")));
}

}  // namespace stampede::server
