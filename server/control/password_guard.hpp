#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>

#include "common/util/bytes.hpp"
#include "server/model/access_rules.hpp"
#include "server/model/address_rate_limit.hpp"

namespace stampede::server {

/// Checks the server's password, and limits the rate of wrong guesses from each address.
///
/// A client that has given the right password gets an access token. With it, that client has a limit of its
/// own, so a neighbour's guesses do not lock it out. A token does not replace the password, and is valid on
/// every server of a fleet until the password changes.
class PasswordGuard {
public:
    enum class Verdict : std::uint8_t { accepted, rejected, rate_limited };

    struct Attempt {
        /// An empty one does not count as a guess.
        std::string password;
        std::string address;
        std::string access_token;
        /// Tells apart the clients at one address that cannot keep a token, such as a monitoring script.
        /// One that has been accepted is exempt from the address's limit until its first wrong password.
        std::string client_id;
    };

    struct Outcome {
        Verdict verdict = Verdict::accepted;
        /// Set if the password is right and the attempt had no valid token.
        std::string new_access_token;
    };

    /// With an empty `password`, every attempt is accepted until `set_verifier` is called.
    explicit PasswordGuard(Bytes secret = {}, std::string password = {});

    /// Requires the password that has this verifier from now on, or none if it is empty.
    void set_verifier(const std::string& verifier);
    [[nodiscard]] const std::string& get_verifier() const { return verifier_; }
    [[nodiscard]] bool has_password() const { return !verifier_.empty(); }

    [[nodiscard]] Outcome check_attempt(const Attempt& attempt, Time now);

private:
    [[nodiscard]] std::string make_token(std::string_view token_id) const;
    [[nodiscard]] bool is_correct(const std::string& password);

    Bytes secret_;
    std::string verifier_;
    /// Empty until it is known. It saves hashing each attempt.
    std::string password_;
    /// By address or by token.
    AddressRateLimit wrong_guess_limit_{20, 10s};
    std::unordered_set<Bytes> accepted_clients_;
};

}  // namespace stampede::server
