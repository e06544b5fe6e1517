#include "server/control/admission_policy.hpp"

#include <format>

#include "common/util/text.hpp"

namespace stampede::server {

protocol::Refusal AdmissionPolicy::make_ban_refusal() {
    return {protocol::Refusal::Reason::login, "The host has banned you from this server."};
}

std::optional<protocol::Refusal> AdmissionPolicy::check_admission(
    const protocol::Login& login, const Result<PlayerStore::PlayerLookupResult>& lookup,
    const ClientAddress& origin, Time now) {
    using Reason = protocol::Refusal::Reason;
    if (lookup ? lookup->banned : banned_keys_.contains(login.key)) return make_ban_refusal();
    if (players_.find_player(login.key) == nullptr) {
        if (is_draining_)
            return protocol::Refusal{Reason::shutdown, "The server is about to stop. Try again in a minute."};
        if (players_.size() >= max_players_) {
            return protocol::Refusal{
                Reason::full,
                std::format("The server is full, with {} players. Try again soon.", players_.size())};
        }
    }

    if (word_filter_.matches_text(login.name))
        return protocol::Refusal{Reason::name,
                                 "That name has a word that this server blocks. Choose another."};
    // Two players of an earlier release may own names that now count as one.
    if (lookup && lookup->name == login.name) return std::nullopt;

    // A name is reserved from the login, before the database has it.
    std::string available_name = lookup && !lookup->suggestion.empty() ? lookup->suggestion : login.name;
    for (int number = 2; players_.is_name_taken(available_name, login.key); ++number)
        available_name = append_name_number(login.name, number);
    if (available_name != login.name) {
        return protocol::Refusal{
            Reason::name,
            std::format("The name '{}', or one that looks like it, is taken on this server. '{}' is free.",
                        login.name, available_name),
            available_name};
    }

    if (!origin.is_local && !new_name_limit_.try_acquire(origin.address, now))
        return protocol::Refusal{Reason::full,
                                 "Too many new names from your address. Try again in a minute."};
    return std::nullopt;
}

}  // namespace stampede::server
