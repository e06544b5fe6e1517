#include "server/control/player_registry.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/unicode/name_skeleton.hpp"
#include "common/util/text.hpp"

namespace stampede::server {
namespace {

std::array<std::string, 2> compute_name_forms(const std::string& name) {
    return {"case " + fold_case(name), "skeleton " + compute_name_skeleton(name)};
}

}  // namespace

void Player::refuse_lobby(std::string text) {
    send_message(protocol::Refusal{protocol::Refusal::Reason::no_lobby, std::move(text)},
                 std::exchange(lobby_request_id, 0));
}

Player& PlayerRegistry::register_player(const PlayerKey& key, const std::string& name,
                                        std::optional<int> level) {
    const auto [entry, is_new] = players_.try_emplace(
        key,
        Player{.identity = {
                   .key = key, .level = level.value_or(initial_level), .is_level_known = level.has_value()}});
    Player& player = entry->second;
    if (!is_new) release_name(player);
    player.identity.name = name;
    for (const std::string& form : compute_name_forms(name)) keys_by_name_[form] = key;
    return player;
}

void PlayerRegistry::remove_if_inactive(const Player& player) {
    if (player.connection || player.membership.lobby != 0) return;
    release_name(player);
    players_.erase(players_.find(player.identity.key));
}

void PlayerRegistry::release_name(const Player& player) {
    for (const std::string& form : compute_name_forms(player.identity.name)) {
        const auto owner = keys_by_name_.find(form);
        if (owner != keys_by_name_.end() && owner->second == player.identity.key) keys_by_name_.erase(owner);
    }
}

Player* PlayerRegistry::find_player(const PlayerKey& key) {
    const auto found = players_.find(key);
    return found == players_.end() ? nullptr : &found->second;
}

bool PlayerRegistry::is_name_taken(const std::string& name, const PlayerKey& key) const {
    return std::ranges::any_of(compute_name_forms(name), [&](const std::string& form) {
        const auto owner = keys_by_name_.find(form);
        return owner != keys_by_name_.end() && owner->second != key;
    });
}

void PlayerRegistry::broadcast_message(const protocol::ServerMessage& message) const {
    for (const auto& [key, player] : players_) player.send_message(message);
}

}  // namespace stampede::server
