#pragma once

#include <optional>
#include <string_view>

#include "common/util/result.hpp"
#include "server/game/cup_scheduler.hpp"
#include "server/game/race_manager.hpp"
#include "server/game/start_scheduler.hpp"

namespace stampede::server {

/// Applies the members' requests to a lobby, and publishes its state. It has no socket, clock or thread: the
/// caller supplies the time.
class Lobby {
public:
    Lobby(LobbyId id, LobbyConfig config, ShardContext& context);

    void handle_enter(const command::Enter& command, Time now);
    void attach_backup(const command::AttachBackup& command) { roster_.attach_backup(command); }
    void detach_backup(ConnectionId connection) { roster_.detach_backup(connection); }
    void handle_disconnect(const PlayerKey& key, Time now);
    void handle_request(const command::Request& request, Time now);
    void handle_packet(Member& member, const protocol::ClientPacket& packet, Time now);
    void handle_scheduled_cup(const protocol::CupSettings& settings, Time now);
    void handle_resumed_cup(CupRecord record, Time now);
    void handle_cup_table(CupTable table, Time now);

    void advance_to(Time now);
    [[nodiscard]] Time get_next_deadline() const;

    /// Ends every race at its current tick, and records its runs.
    void stop_races(Time now) { apply_race_changes(races_.stop_races(now), now); }
    [[nodiscard]] LobbyId get_id() const { return id_; }
    [[nodiscard]] const RaceManager& get_races() const { return races_; }

private:
    /// An error is the text of the refusal.
    [[nodiscard]] Result<> set_intent(Member& member, protocol::Intent intent, Time now);
    [[nodiscard]] Result<> change_settings(const Member& member, const protocol::LobbySettings& settings,
                                           Time now);
    [[nodiscard]] Result<> kick_member(const Member& member, protocol::MemberId target_id, Time now);
    [[nodiscard]] Result<> broadcast_chat(const Member& member, std::string_view text);

    void remove_member(Member& member, Time now);
    void eject_member(Member& member, bool kicked, Time now);
    /// 0 if the lobby has no host. A cup's organiser is its lobby's host.
    [[nodiscard]] protocol::MemberId get_host_id() const;

    void start_race(Time now);
    void apply_race_changes(const RaceManager::Changes& changes, Time now);
    /// Reschedules the start, and schedules `publish_state`.
    void handle_state_change(Time now);
    void publish_state(Time now);
    [[nodiscard]] event::LobbySummary make_summary() const;

    // These are in lobby_cup.cpp.
    void open_cup(CupRecord record, Time now);
    /// `organiser` is empty for a scheduled cup.
    void open_new_cup(const PlayerKey& organiser, Time now);
    void close_cup(Time now);
    /// Adopts `settings`, and opens, changes or closes the cup to match.
    [[nodiscard]] Result<> change_cup_settings(const Member& host, const protocol::LobbySettings& settings,
                                               Time now);
    [[nodiscard]] Result<> apply_cup_command(const Member& member, const protocol::CupCommand& command,
                                             Time now);
    void schedule_cup_race(Time now);
    void start_cup_race(Time now);

    LobbyId id_;
    LobbyConfig config_;
    ShardContext& context_;
    Roster roster_{*this, context_};
    StartScheduler scheduler_;
    RaceRecorder recorder_{id_, roster_, context_};
    RaceManager races_{config_, roster_, recorder_, context_};
    std::optional<Cup> cup_;
    CupScheduler cup_scheduler_;
    Time next_publish_time_ = never;
    Time last_publish_time_{};
    std::optional<event::LobbySummary> last_summary_;
};

}  // namespace stampede::server
