#include "server/control/password_guard.hpp"

#include <format>
#include <utility>

#include "common/crypto/crypto.hpp"

namespace stampede::server {
namespace {

/// In hex digits. The rest of a token is its MAC.
constexpr std::size_t token_id_length = 16;
constexpr std::size_t token_mac_length = 32;
constexpr std::size_t max_accepted_clients = 20'000;

}  // namespace

PasswordGuard::PasswordGuard(Bytes secret, std::string password)
    : secret_(std::move(secret)),
      verifier_(compute_password_verifier(secret_, password)),
      password_(std::move(password)) {}

void PasswordGuard::set_verifier(const std::string& verifier) {
    if (std::exchange(verifier_, verifier) == verifier) return;
    password_.clear();
    accepted_clients_.clear();
}

std::string PasswordGuard::make_token(std::string_view token_id) const {
    const Bytes mac = compute_hmac_sha256(secret_, std::format("access token {} {}", verifier_, token_id));
    return std::string(token_id) + to_hex(mac).substr(0, token_mac_length);
}

bool PasswordGuard::is_correct(const std::string& password) {
    if (password_.empty() && compare_secrets(compute_password_verifier(secret_, password), verifier_))
        password_ = password;
    return compare_secrets(password, password_);
}

PasswordGuard::Outcome PasswordGuard::check_attempt(const Attempt& attempt, Time now) {
    if (!has_password()) return {};
    if (attempt.password.empty()) return {Verdict::rejected};

    const std::string& token = attempt.access_token;
    const bool has_token = compare_secrets(token, make_token(token.substr(0, token_id_length)));
    const std::string& limit_key = has_token ? token : attempt.address;
    const Bytes client = compute_sha256(attempt.address + '\n' + attempt.client_id);
    const bool is_exempt = !has_token && accepted_clients_.contains(client);
    if (!is_exempt && !wrong_guess_limit_.has_capacity(limit_key, now)) return {Verdict::rate_limited};

    if (!is_correct(attempt.password)) {
        // An exempt client's guess is charged too, so imitating one makes guessing no faster.
        wrong_guess_limit_.charge(limit_key, now);
        if (is_exempt) accepted_clients_.erase(client);
        return {Verdict::rejected};
    }
    if (has_token) return {};
    if (accepted_clients_.size() >= max_accepted_clients) accepted_clients_.erase(accepted_clients_.begin());
    accepted_clients_.insert(client);
    return {.new_access_token = make_token(to_hex(generate_random_bytes(token_id_length / 2)))};
}

}  // namespace stampede::server
