#pragma once

#include <optional>
#include <set>

#include "server/control/player_registry.hpp"
#include "server/model/address_rate_limit.hpp"
#include "server/model/client_address.hpp"
#include "server/model/player_store.hpp"
#include "server/model/word_filter.hpp"

namespace stampede::server {

/// Decides whether an authenticated login is admitted: enforces bans, the player limit and unique names.
class AdmissionPolicy {
public:
    AdmissionPolicy(PlayerRegistry& players, std::size_t max_players)
        : players_(players), max_players_(max_players) {}

    /// Returns the refusal, if any. `lookup` is an error if the database did not answer.
    [[nodiscard]] std::optional<protocol::Refusal> check_admission(
        const protocol::Login& login, const Result<PlayerStore::PlayerLookupResult>& lookup,
        const ClientAddress& origin, Time now);

    /// These bans apply to logins for which the database does not answer.
    void set_banned_keys(std::set<PlayerKey> keys) { banned_keys_ = std::move(keys); }
    /// The blocked words, for names and for chat.
    [[nodiscard]] WordFilter& get_word_filter() { return word_filter_; }
    /// Admits only returning players from now on.
    void start_draining() { is_draining_ = true; }

    [[nodiscard]] static protocol::Refusal make_ban_refusal();

private:
    PlayerRegistry& players_;
    std::size_t max_players_;
    std::set<PlayerKey> banned_keys_;
    WordFilter word_filter_;
    /// One address may bring as many new players at once as the server holds.
    AddressRateLimit new_name_limit_{static_cast<int>(max_players_), 1s};
    bool is_draining_ = false;
};

}  // namespace stampede::server
