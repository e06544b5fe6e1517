#include "server/control/lobby_directory.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

#include "common/util/assert.hpp"

namespace stampede::server {
namespace {

bool is_quick_lobby_for(const protocol::LobbyListing& lobby, const protocol::QuickRace& game) {
    return lobby.kind == protocol::LobbyKind::quick && lobby.mode == game.mode &&
           lobby.difficulty == game.difficulty;
}

}  // namespace

LobbyId LobbyDirectory::add_lobby(const LobbyConfig& config) {
    const auto least_loaded = std::ranges::min_element(shard_loads_);
    ++*least_loaded;
    const protocol::LobbySettings& settings = config.settings;
    entries_[++last_id_] = {
        .listing = {config.code, config.kind, settings.mode, settings.difficulty, 0, settings.seats},
        .listed = settings.listed,
        .shard_index = static_cast<std::size_t>(least_loaded - shard_loads_.begin())};
    if (!config.code.empty()) lobby_ids_by_code_[config.code] = last_id_;
    return last_id_;
}

void LobbyDirectory::remove_lobby(LobbyId id) {
    --shard_loads_[at(id).shard_index];
    lobby_ids_by_code_.erase(at(id).listing.code);
    open_quick_lobby_ids_.erase(id);
    waiting_lobbies_.erase(id);
    entries_.erase(id);
}

void LobbyDirectory::apply_summary(const event::LobbySummary& summary) {
    // The lobby may have closed while the summary was in flight.
    const auto found = entries_.find(summary.lobby);
    if (found == entries_.end()) return;
    Entry& entry = found->second;
    entry.listing = summary.listing;
    entry.listed = summary.listed;
    entry.spectator_count = summary.spectator_count;
    entry.entry_deadline = summary.entry_deadline;
    entry.waiting_players = summary.waiting_players;
    entry.starter_count = summary.starter_count;
    if (entry.waiting_players.empty()) {
        waiting_lobbies_.erase(summary.lobby);
    } else {
        waiting_lobbies_.insert(summary.lobby);
    }
    adjust_member_counts(summary.lobby, 0, 0);
}

void LobbyDirectory::adjust_member_counts(LobbyId id, int member_delta, int connected_delta) {
    Entry& entry = at(id);
    entry.member_count += member_delta;
    entry.connected_count += connected_delta;
    STAMPEDE_ASSERT(entry.connected_count >= 0 && entry.connected_count <= entry.member_count);
    if (entry.listing.kind == protocol::LobbyKind::quick && entry.connected_count > 0 &&
        entry.count_racers() < quick_seats && entry.member_count < max_members) {
        open_quick_lobby_ids_.insert(id);
    } else {
        open_quick_lobby_ids_.erase(id);
    }
}

void LobbyDirectory::set_remote_lobbies(std::vector<FleetLobby> lobbies) {
    remote_lobbies_.clear();
    for (FleetLobby& lobby : lobbies) {
        const std::string code = lobby.listing.code;
        remote_lobbies_[code] = std::move(lobby);
    }
}

std::optional<LobbyId> LobbyDirectory::find_by_code(const std::string& code) const {
    const auto found = lobby_ids_by_code_.find(code);
    if (found == lobby_ids_by_code_.end()) return std::nullopt;
    return found->second;
}

const FleetLobby* LobbyDirectory::find_remote_by_code(const std::string& code) const {
    const auto found = remote_lobbies_.find(code);
    return found == remote_lobbies_.end() ? nullptr : &found->second;
}

bool LobbyDirectory::is_public(const std::string& code) const {
    if (const auto lobby = find_by_code(code)) return entries_.at(*lobby).listed;
    const FleetLobby* remote = find_remote_by_code(code);
    return remote != nullptr && remote->listed;
}

std::optional<LobbyId> LobbyDirectory::match_quick_lobby(const protocol::QuickRace& game, int seat_count,
                                                         Time now) const {
    std::optional<LobbyId> best;
    int best_count = -1;
    for (const LobbyId id : open_quick_lobby_ids_) {
        const Entry& entry = entries_.at(id);
        if (is_quick_lobby_for(entry.listing, game) && entry.accepts_entries(now) &&
            entry.count_racers() + seat_count <= quick_seats &&
            entry.member_count + seat_count <= max_members && entry.count_committed() > best_count) {
            best = id;
            best_count = entry.count_committed();
        }
    }
    return best;
}

const FleetLobby* LobbyDirectory::match_remote_lobby(const protocol::QuickRace& game) const {
    // Players who are racing become available when they finish, but only on the same server.
    const bool has_local_players = std::ranges::any_of(
        open_quick_lobby_ids_, [&](LobbyId id) { return is_quick_lobby_for(entries_.at(id).listing, game); });
    for (const auto& [code, lobby] : remote_lobbies_) {
        const protocol::LobbyListing& listing = lobby.listing;
        if (is_quick_lobby_for(listing, game) && listing.racers > 0 && listing.racers < listing.seats &&
            !(listing.racing && has_local_players))
            return &lobby;
    }
    return nullptr;
}

protocol::LobbyList LobbyDirectory::list_public_lobbies() const {
    std::vector<const protocol::LobbyListing*> listings;
    for (const auto& [id, entry] : entries_) {
        if (entry.listed) listings.push_back(&entry.listing);
    }
    for (const auto& [code, lobby] : remote_lobbies_) {
        if (lobby.listed && !lobby_ids_by_code_.contains(code)) listings.push_back(&lobby.listing);
    }
    const auto sorted_end =
        listings.begin() + static_cast<std::ptrdiff_t>(std::min(listings.size(), max_list_length));
    std::ranges::partial_sort(listings, sorted_end, {}, [](const protocol::LobbyListing* lobby) {
        return std::pair(-lobby->racers, std::string_view(lobby->code));
    });
    return {listings | std::views::take(max_list_length) |
            std::views::transform([](const protocol::LobbyListing* lobby) { return *lobby; }) |
            std::ranges::to<std::vector>()};
}

std::vector<FleetLobby> LobbyDirectory::list_fleet_lobbies() const {
    std::vector<FleetLobby> lobbies;
    for (const auto& [code, id] : lobby_ids_by_code_) {
        const Entry& entry = entries_.at(id);
        lobbies.push_back({.listing = entry.listing, .listed = entry.listed});
    }
    return lobbies;
}

}  // namespace stampede::server
