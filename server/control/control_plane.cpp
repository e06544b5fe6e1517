#include "server/control/control_plane.hpp"

#include <utility>

#include "common/util/overloaded.hpp"
#include "common/util/text.hpp"
#include "server/control/queries.hpp"

namespace stampede::server {

ControlPlane::ControlPlane(ControlConfig config, std::span<ShardChannel> shards, Authenticator& authenticator,
                           PlayerStore& store, RandomSource random)
    : config_(std::move(config)),
      shards_(shards),
      store_(store),
      connections_(authenticator, admission_, players_, router_, store),
      matchmaker_(config_, directory_, router_, players_, store, std::move(random)) {
    connections_.set_visitor_disconnect_callback([this](ConnectionId id) { viewers_.remove_viewer(id); });
    for (const LobbyConfig& lobby : config_.standing_lobbies)
        cups_.resume_standing_cup(router_.open_lobby(lobby));
}

void ControlPlane::handle_message(ConnectionId id, BytesView bytes, Time now) {
    const std::optional<ClientRequest> request = connections_.handle_message(id, bytes, now);
    if (!request || answer_query(*request, directory_, store_)) return;
    if (request->player == nullptr) {
        dispatch_visitor_request(*request, now);
    } else {
        dispatch_player_request(*request->player, *request, now);
    }
}

void ControlPlane::dispatch_visitor_request(const ClientRequest& request, Time now) {
    const ConnectionId id = request.connection->get_id();
    const auto* join = std::get_if<protocol::JoinLobby>(&request.message);
    if (join != nullptr ? !join->spectate : !std::holds_alternative<protocol::Leave>(request.message))
        return connections_.close_connection(id, {protocol::Refusal::Reason::name, "Racing needs a name."});
    viewers_.remove_viewer(id);
    const bool is_viewing = join != nullptr && viewers_.add_viewer(request, join->code, now);
    connections_.set_visitor_deadline(id, is_viewing ? never : now + ConnectionManager::login_timeout);
}

void ControlPlane::open_scheduled_cup(const std::string& code, const protocol::CupSettings& settings) {
    if (const auto lobby = directory_.find_by_code(code))
        router_.send_command({*lobby, command::OpenScheduledCup{settings}});
}

void ControlPlane::dispatch_player_request(Player& player, const ClientRequest& request, Time now) {
    std::visit(
        Overloaded{
            [](std::monostate) {},
            [&](const protocol::Login&) {
                connections_.close_connection(request.connection->get_id(), {protocol::Refusal::Reason::login,
                                                                             "You are logged in already."});
            },
            [&](protocol::Leave) { matchmaker_.cancel_request(player); },
            [&](const protocol::QuickRace& quick_race) {
                if (matchmaker_.begin_request(player, request.id))
                    matchmaker_.join_quick_race(player, quick_race, now);
            },
            [&](const protocol::CreateLobby& create_lobby) {
                if (matchmaker_.begin_request(player, request.id))
                    matchmaker_.create_lobby(player, create_lobby);
            },
            [&](const protocol::JoinLobby& join_lobby) {
                if (matchmaker_.begin_request(player, request.id))
                    matchmaker_.join_by_code(player, join_lobby, now);
            },
            [&](const protocol::SoloRace& solo_race) {
                if (matchmaker_.begin_request(player, request.id))
                    matchmaker_.start_solo_race(player, solo_race);
            },
            [&](const protocol::SendChat& chat) {
                if (!player.chat_limit.try_acquire(now))
                    return request.send_reply(
                        protocol::Refusal{.text = "You are chatting too fast. Wait a moment."});
                // The lobby refuses a longer message, so the filter need not read it.
                if (std::ssize(to_utf32(trim_whitespace(chat.text))) <= max_chat_length &&
                    admission_.get_word_filter().matches_text(chat.text))
                    return request.send_reply(
                        protocol::Refusal{.text = "That message has a word that this server blocks."});
                router_.forward_request(player, chat, request.id);
            },
            [&](const auto& lobby_request) { router_.forward_request(player, lobby_request, request.id); },
        },
        request.message);
}

void ControlPlane::process_events(Time now) {
    std::vector<LobbyId> changed_lobbies;
    const Overloaded handle_event{
        [&](const event::MemberEjected& ejection) {
            if (ejection.kicked) config_.on_kick(ejection.key);
            router_.handle_ejection(ejection);
        },
        [&](const event::LobbySummary& summary) {
            directory_.apply_summary(summary);
            changed_lobbies.push_back(summary.lobby);
        },
        [&](event::RecordProduced produced) {
            if (const auto* cup = std::get_if<CupRecord>(&produced.record))
                cups_.handle_record(produced.lobby, *cup);
            runs_.handle_record(std::move(produced), now);
        },
    };
    for (ShardChannel& shard : shards_) {
        for (ShardEvent& event : shard.events.take_all()) std::visit(handle_event, std::move(event));
    }
    // After the whole batch, so that no player is moved on a summary that a later one supersedes.
    for (const LobbyId lobby : changed_lobbies) matchmaker_.rematch_players(lobby, now);
}

void ControlPlane::handle_fleet_update(FleetUpdate update) {
    directory_.set_remote_lobbies(std::move(update.lobbies));
    std::erase(update.servers, config_.own_address);
    connections_.set_alternative_servers(std::move(update.servers));
    admission_.get_word_filter().set_patterns(update.access.blocked_words);
    enforce_bans(std::move(update.access.banned_keys));
}

void ControlPlane::enforce_bans(std::set<PlayerKey> banned_keys) {
    for (const PlayerKey& key : banned_keys) {
        Player* player = players_.find_player(key);
        if (player == nullptr) continue;
        router_.leave_lobby(*player);
        if (player->connection) {
            connections_.close_connection(player->connection->get_id(), AdmissionPolicy::make_ban_refusal());
        } else {
            players_.remove_if_inactive(*player);
        }
    }
    admission_.set_banned_keys(std::move(banned_keys));
}

void ControlPlane::advance_to(Time now) {
    for (const LobbyId lobby : auto(directory_.get_waiting_lobbies()))
        matchmaker_.rematch_players(lobby, now);
    connections_.enforce_timeouts(now);
    cups_.poll_tables();
}

void ControlPlane::start_draining() {
    admission_.start_draining();
    matchmaker_.start_draining();
}

void ControlPlane::close_all_connections() {
    start_draining();
    connections_.close_all_connections({protocol::Refusal::Reason::shutdown, "The server has been stopped."});
}

}  // namespace stampede::server
