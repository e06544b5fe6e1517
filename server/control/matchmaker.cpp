#include "server/control/matchmaker.hpp"

#include <format>
#include <utility>

#include "common/util/address.hpp"

namespace stampede::server {

Matchmaker::Matchmaker(const ControlConfig& config, LobbyDirectory& directory, LobbyRouter& router,
                       PlayerRegistry& players, PlayerStore& store, RandomSource random)
    : config_(config),
      directory_(directory),
      router_(router),
      players_(players),
      store_(store),
      random_(std::move(random)) {}

template <typename Value>
PlayerStore::Callback<Value> Matchmaker::bind_to_request(
    const Player& player, std::function<void(Player&, const Result<Value>&)> callback) {
    return [this, key = player.identity.key, connection_id = player.connection->get_id(),
            request_count = player.lobby_request_count,
            callback = std::move(callback)](const Result<Value>& result) {
        Player* current = players_.find_player(key);
        if (current != nullptr && current->connection && current->connection->get_id() == connection_id &&
            current->lobby_request_count == request_count)
            callback(*current, result);
    };
}

void Matchmaker::cancel_request(Player& player) {
    ++player.lobby_request_count;
    player.is_matchmade = false;
    router_.leave_lobby(player);
}

bool Matchmaker::begin_request(Player& player, protocol::RequestId request_id) {
    cancel_request(player);
    player.lobby_request_id = request_id;
    if (!router_.is_overloaded()) return true;
    player.refuse_lobby(LobbyRouter::overload_message);
    return false;
}

void Matchmaker::join_quick_race(Player& player, const protocol::QuickRace& request, Time now) {
    const auto lobby = directory_.match_quick_lobby(request, 1, now);
    // A browser's key belongs to this server's origin.
    const FleetLobby* remote =
        lobby || request.redirected || player.is_browser ? nullptr : directory_.match_remote_lobby(request);
    if (remote != nullptr && remote->server != config_.own_address) {
        redirect_player(player, remote->server);
    } else {
        enter_quick_lobby(player, request, lobby, now);
    }
}

void Matchmaker::enter_quick_lobby(Player& player, const protocol::QuickRace& game,
                                   std::optional<LobbyId> lobby, Time now) {
    player.is_matchmade = true;
    // A player who is moved while waiting keeps the first deadline.
    if (player.countdown_deadline < now) player.countdown_deadline = now + max_quick_wait;
    if (lobby) return router_.enter_lobby(player, *lobby, false);
    open_and_enter(player, {.kind = protocol::LobbyKind::quick,
                            .settings = {.mode = game.mode,
                                         .difficulty = game.difficulty,
                                         .seats = LobbyDirectory::quick_seats,
                                         .bots = LobbyDirectory::quick_seats - 1,
                                         .listed = true}});
}

void Matchmaker::rematch_players(LobbyId lobby, Time now) {
    if (is_draining_ || !directory_.get_waiting_lobbies().contains(lobby) || router_.is_overloaded()) return;
    const LobbyDirectory::Entry& entry = directory_.at(lobby);
    const protocol::QuickRace game{entry.listing.mode, entry.listing.difficulty};
    const auto has_just_finished = [now, &game](const Player* player) {
        return now < player->membership.finished_at + get_max_rematch_wait(game.mode);
    };
    std::vector<Player*> movable_players;
    for (const PlayerKey& key : entry.waiting_players) {
        Player* player = players_.find_player(key);
        if (player == nullptr || player->membership.lobby != lobby) continue;
        // Leaving would lose the RunSaved of a run that is about to be stored.
        const bool awaits_receipt = !player->membership.unsaved_runs.empty() && has_just_finished(player);
        if (player->is_matchmade && player->connection && !awaits_receipt) movable_players.push_back(player);
    }
    if (movable_players.empty()) return;

    auto target = directory_.match_quick_lobby(game, static_cast<int>(movable_players.size()), now);
    const int target_count = target ? directory_.at(*target).count_committed() : 0;
    if (now < entry.entry_deadline) {
        // The smaller group joins the larger, or the newer lobby the older, so that two never swap.
        if (!target || std::pair(target_count, lobby) <= std::pair(entry.count_committed(), *target)) return;
    } else if (target_count == 0) {
        // No other player is available, so those who have just finished wait for the rest of their race.
        std::erase_if(movable_players, has_just_finished);
        if (!target && directory_.size() >= config_.max_lobbies) return;
    }
    for (Player* player : movable_players) {
        router_.leave_lobby(*player);
        enter_quick_lobby(*player, game, target, now);
        // A player who was refused is in no lobby.
        if (player->membership.lobby != 0) target = player->membership.lobby;
    }
}

void Matchmaker::create_lobby(Player& player, const protocol::CreateLobby& request) {
    if (const auto& cup = request.settings.cup) {
        if (const Result<> valid = protocol::validate_cup_settings(*cup, request.settings.seats); !valid)
            return player.refuse_lobby(valid.error());
    }
    open_and_enter(player, {.kind = protocol::LobbyKind::custom, .settings = request.settings},
                   request.spectate);
}

void Matchmaker::join_by_code(Player& player, const protocol::JoinLobby& request, Time now) {
    const auto code = parse_lobby_code(request.code);
    if (!code) return player.refuse_lobby(code.error());
    const auto lobby = directory_.find_by_code(*code);
    const FleetLobby* remote = directory_.find_remote_by_code(*code);
    if (!directory_.is_public(*code) &&
        !(player.wrong_code_limit.has_capacity(now) && wrong_code_limit_.has_capacity(player.address, now)))
        return player.refuse_lobby("Too many wrong codes from your address. Wait a minute.");
    if (lobby) return router_.enter_lobby(player, *lobby, request.spectate);
    if (remote != nullptr) return redirect_player(player, remote->server);

    player.wrong_code_limit.charge(now);
    wrong_code_limit_.charge(player.address, now);
    // The lobby may be newer than the last fleet update.
    const auto handle_location = [this, code = *code, spectate = request.spectate](
                                     Player& requester, const Result<std::string>& server) {
        server ? redirect_player(requester, *server) : resume_cup(requester, code, spectate);
    };
    store_.locate_lobby(*code, bind_to_request<std::string>(player, handle_location));
}

void Matchmaker::check_invitation(const std::string& code, const std::string& address, Time now,
                                  const std::function<void(InvitationStatus)>& callback) {
    using State = InvitationStatus::State;
    if (!directory_.is_public(code) && !wrong_code_limit_.has_capacity(address, now))
        return callback({State::rate_limited});
    if (directory_.find_by_code(code)) return callback({State::open});
    const auto report_location = [this, callback](const Result<std::string>& server) {
        const bool is_remote = server && *server != config_.own_address;
        callback(is_remote ? InvitationStatus{State::open, *server} : InvitationStatus{State::not_open});
    };
    if (const FleetLobby* remote = directory_.find_remote_by_code(code))
        return report_location(remote->server);
    wrong_code_limit_.charge(address, now);
    store_.locate_lobby(code, [this, code, callback, report_location](const Result<std::string>& server) {
        if (server) return report_location(server);
        // Joining reopens the lobby of an undecided cup.
        store_.find_resumable_cup(code, [callback](const Result<std::optional<CupRecord>>& record) {
            callback({record && *record && !(*record)->organiser.empty() ? State::open : State::not_open});
        });
    });
}

void Matchmaker::resume_cup(Player& player, const std::string& code, bool spectate) {
    using Found = std::optional<CupRecord>;
    const auto handle_result = [this, code, spectate](Player& requester, const Result<Found>& record) {
        // Another racer's request may have reopened it meanwhile.
        if (const auto lobby = directory_.find_by_code(code))
            return router_.enter_lobby(requester, *lobby, spectate);
        if (!record || !*record || (*record)->organiser.empty()) {
            return requester.refuse_lobby(
                std::format("There is no lobby {} here. Check the code with its host.", code));
        }
        if (!check_lobby_capacity(requester)) return;
        const LobbyId lobby = router_.open_lobby({code, protocol::LobbyKind::custom, (*record)->settings});
        router_.send_command({lobby, command::ResumeCup{**record}});
        router_.enter_lobby(requester, lobby, spectate);
        config_.on_code_issued();
    };
    store_.find_resumable_cup(code, bind_to_request<Found>(player, handle_result));
}

void Matchmaker::start_solo_race(Player& player, const protocol::SoloRace& request) {
    if (!request.ghost.empty()) {
        return store_.read_run(request.ghost,
                               bind_to_request<PlayerStore::StoredReplay>(
                                   player, std::bind_front(&Matchmaker::start_ghost_race, this)));
    }
    open_and_enter(player, {.kind = protocol::LobbyKind::solo,
                            .settings = {.mode = request.mode,
                                         .difficulty = request.difficulty,
                                         .seed = request.daily ? store_.get_daily_seed() : request.seed,
                                         .seats = 1},
                            .daily = request.daily});
}

void Matchmaker::start_ghost_race(Player& player, const Result<PlayerStore::StoredReplay>& run) {
    const auto ghost = run.and_then(
        [](const PlayerStore::StoredReplay& stored) { return replay::decode_replay(stored.replay); });
    if (!ghost) return player.refuse_lobby(ghost.error());
    const sim::CourseSpec& course = ghost->course;
    open_and_enter(player, {.kind = protocol::LobbyKind::solo,
                            .settings = {course.mode, course.difficulty, course.seed, 1},
                            .ghost = ghost->keys,
                            .ghost_name = run->name,
                            .ghost_run_id = run->source_run_id,
                            .rules_version = course.rules_version});
}

bool Matchmaker::check_lobby_capacity(Player& player) const {
    if (is_draining_) {
        player.refuse_lobby("The server is about to stop, and starts no more races.");
    } else if (directory_.size() >= config_.max_lobbies) {
        player.refuse_lobby(std::format(
            "The server has all the {} lobbies it allows. Join one, or try again soon.", directory_.size()));
    } else {
        return true;
    }
    return false;
}

void Matchmaker::open_and_enter(Player& player, LobbyConfig config, bool spectate) {
    if (!check_lobby_capacity(player)) return;
    const bool needs_code = config.kind != protocol::LobbyKind::solo;
    while (needs_code && (config.code.empty() || directory_.find_by_code(config.code) ||
                          directory_.find_remote_by_code(config.code) != nullptr))
        config.code = generate_lobby_code(random_);
    router_.enter_lobby(player, router_.open_lobby(std::move(config)), spectate);
    if (needs_code) config_.on_code_issued();
}

void Matchmaker::redirect_player(Player& player, const std::string& address) const {
    if (address == config_.own_address) {
        return player.refuse_lobby(
            "That lobby is on another server that has this one's address. Its host should check --public-address.");
    }
    player.send_message(protocol::Redirect{address}, std::exchange(player.lobby_request_id, 0));
}

}  // namespace stampede::server
