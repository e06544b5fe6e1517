#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/control/control_config.hpp"
#include "server/control/lobby_router.hpp"
#include "server/model/address_rate_limit.hpp"
#include "server/model/invitation_status.hpp"
#include "server/model/player_store.hpp"

namespace stampede::server {

/// Chooses or opens the lobby for each lobby request, or redirects the player to another server.
class Matchmaker {
public:
    /// A quick racer's countdown starts within this time, so with its 3 s they are racing within 10 s.
    static constexpr Time max_quick_wait = 5s;
    /// How long a quick racer who has finished waits for the rest of the race before being moved.
    /// A beginner finishes a Sprint about 15 s after a perfect run.
    static constexpr Time get_max_rematch_wait(sim::Mode mode) {
        return mode == sim::Mode::sprint ? 16s : 10s;
    }

    Matchmaker(const ControlConfig& config, LobbyDirectory& directory, LobbyRouter& router,
               PlayerRegistry& players, PlayerStore& store, RandomSource random);

    /// Takes `player` out of their lobby, and discards their pending request.
    void cancel_request(Player& player);
    /// Calls `cancel_request` ahead of a new lobby request, whose answer echoes `request_id`. Returns false
    /// if it has refused the request.
    [[nodiscard]] bool begin_request(Player& player, protocol::RequestId request_id);
    void join_quick_race(Player& player, const protocol::QuickRace& request, Time now);
    void create_lobby(Player& player, const protocol::CreateLobby& request);
    void join_by_code(Player& player, const protocol::JoinLobby& request, Time now);
    void start_solo_race(Player& player, const protocol::SoloRace& request);

    /// Looks up the lobby `code` of an invitation that `address` has opened, within the limit on wrong codes.
    void check_invitation(const std::string& code, const std::string& address, Time now,
                          const std::function<void(InvitationStatus)>& callback);

    /// Moves the waiting quick racers of `lobby` to one that has more players or starts sooner, if any.
    void rematch_players(LobbyId lobby, Time now);
    /// Opens no more lobbies.
    void start_draining() { is_draining_ = true; }

private:
    /// Enters `lobby` as a quick racer, or a new quick lobby if it is unset.
    void enter_quick_lobby(Player& player, const protocol::QuickRace& game, std::optional<LobbyId> lobby,
                           Time now);
    void open_and_enter(Player& player, LobbyConfig config, bool spectate = false);
    /// Refuses `player`, and returns false, if no lobby can be opened.
    [[nodiscard]] bool check_lobby_capacity(Player& player) const;
    /// Reopens the lobby `code` if its last cup is undecided, and enters it. Otherwise refuses `player`.
    void resume_cup(Player& player, const std::string& code, bool spectate);
    void start_ghost_race(Player& player, const Result<PlayerStore::StoredReplay>& run);
    void redirect_player(Player& player, const std::string& address) const;
    /// Wraps `callback`, so that it runs only if `player` is still on the same connection and request.
    template <typename Value>
    [[nodiscard]] PlayerStore::Callback<Value> bind_to_request(
        const Player& player, std::function<void(Player&, const Result<Value>&)> callback);

    const ControlConfig& config_;
    LobbyDirectory& directory_;
    LobbyRouter& router_;
    PlayerRegistry& players_;
    PlayerStore& store_;
    RandomSource random_;
    AddressRateLimit wrong_code_limit_{60, 2s};
    bool is_draining_ = false;
};

}  // namespace stampede::server
