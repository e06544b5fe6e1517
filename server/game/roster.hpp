#pragma once

#include <list>
#include <vector>

#include "server/game/member.hpp"

namespace stampede::server {

/// A lobby's members, in order of arrival. It keeps the shard's packet targets pointing at them.
class Roster {
public:
    Roster(Lobby& lobby, ShardContext& context) : lobby_(lobby), context_(context) {}
    Roster(const Roster&) = delete;
    Roster& operator=(const Roster&) = delete;
    ~Roster();

    /// Adds a spectator, for `connect_member` to complete.
    Member& add_member(LobbyId lobby);
    /// Gives `member` the connection in `command`, and sends it `Joined`.
    void connect_member(Member& member, const command::Enter& command, Time now);
    void disconnect_member(Member& member, Time now);
    void attach_backup(const command::AttachBackup& command);
    void detach_backup(ConnectionId connection);
    void remove_member(Member& member);

    /// Returns the members who have been disconnected for their `seat_timeout`.
    [[nodiscard]] std::vector<Member*> collect_expired_members(Time now);
    [[nodiscard]] Time get_next_expiry() const { return next_expiry_; }

    [[nodiscard]] Member* find_by_key(const PlayerKey& key);
    [[nodiscard]] Member* find_by_id(protocol::MemberId id);
    /// The connected player who arrived first; 0 if none is connected.
    [[nodiscard]] protocol::MemberId get_first_connected_id() const;
    /// The members who are not spectators.
    [[nodiscard]] int count_seated() const;
    /// The members who are not viewers.
    [[nodiscard]] int count_players() const;
    void broadcast_message(const protocol::ServerMessage& message) const;

    [[nodiscard]] auto begin(this auto& self) { return self.members_.begin(); }
    [[nodiscard]] auto end(this auto& self) { return self.members_.end(); }
    [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }

private:
    void issue_ticket(Member& member, protocol::Joined& joined, Time now);
    /// Removes the packet targets of the ticket and the backup connections of `member`.
    void release_packet_channel(const Member& member);
    void release_connection(Member& member);

    Lobby& lobby_;
    ShardContext& context_;
    /// A list, since packet targets point at the elements.
    std::list<Member> members_;
    protocol::MemberId last_member_id_ = 0;
    Time next_expiry_ = never;
};

}  // namespace stampede::server
