#include "server/game/roster.hpp"

#include <algorithm>

#include "common/util/assert.hpp"

namespace stampede::server {
namespace {

Time compute_seat_expiry(const Member& member) {
    if (member.is_connected()) return never;
    // Datagrams restart `seat_timeout` only during a run: only connections count against an address's
    // quota.
    const Time last_packet_at = member.is_running() ? member.packet_channel->get_last_received_at() : Time();
    return std::max(member.disconnected_at, last_packet_at) + member.seat_timeout;
}

}  // namespace

Roster::~Roster() {
    while (!members_.empty()) remove_member(members_.front());
}

Member& Roster::add_member(LobbyId lobby) {
    return members_.emplace_back(
        Member{.lobby = lobby, .id = ++last_member_id_, .intent = protocol::Intent::spectate});
}

void Roster::connect_member(Member& member, const command::Enter& command, Time now) {
    release_connection(member);
    member.player = command.player;
    member.connection = command.connection;
    member.seat_timeout = command.seat_timeout;
    // The control plane removes a player from one lobby before it enters them in the next.
    const bool is_new =
        context_.targets_by_connection.try_emplace(member.connection->get_id(), &lobby_, &member).second;
    STAMPEDE_ASSERT(is_new);

    // A client that only lost its connection keeps its keys, so its run misses no packet.
    protocol::Joined joined{.member = member.id, .ticket = command.held_ticket};
    if (!member.packet_channel || member.packet_channel->get_ticket() != command.held_ticket)
        issue_ticket(member, joined, now);
    member.send_message(joined, command.request_id);
}

void Roster::issue_ticket(Member& member, protocol::Joined& joined, Time now) {
    if (member.packet_channel) release_packet_channel(member);
    protocol::TicketId ticket = 0;
    while (ticket == 0 || context_.targets_by_ticket.contains(ticket)) {
        ticket = protocol::TicketId{context_.shard_index} << 24U |
                 static_cast<protocol::TicketId>(context_.random() >> 40U);
    }
    context_.targets_by_ticket[ticket] = {&lobby_, &member};
    member.packet_channel.emplace(ticket, joined, now);
}

void Roster::release_packet_channel(const Member& member) {
    context_.targets_by_ticket.erase(member.packet_channel->get_ticket());
    for (const PacketChannel::Backup& backup : member.packet_channel->get_backups())
        context_.targets_by_connection.erase(backup.connection->get_id());
}

void Roster::attach_backup(const command::AttachBackup& command) {
    Member* member = find_by_key(command.key);
    if (member == nullptr || member->packet_channel->get_ticket() != command.ticket) return;
    member->packet_channel->add_backup(command.connection);
    context_.targets_by_connection[command.connection->get_id()] = {&lobby_, member};
}

void Roster::detach_backup(ConnectionId connection) {
    const auto target = context_.targets_by_connection.find(connection);
    if (target == context_.targets_by_connection.end()) return;
    target->second.member->packet_channel->remove_backup(connection);
    context_.targets_by_connection.erase(target);
}

void Roster::release_connection(Member& member) {
    if (member.connection) context_.targets_by_connection.erase(member.connection->get_id());
    member.connection.reset();
}

void Roster::disconnect_member(Member& member, Time now) {
    release_connection(member);
    member.disconnected_at = now;
    next_expiry_ = std::min(next_expiry_, compute_seat_expiry(member));
}

void Roster::remove_member(Member& member) {
    release_connection(member);
    release_packet_channel(member);
    members_.erase(std::ranges::find(members_, member.id, &Member::id));
}

std::vector<Member*> Roster::collect_expired_members(Time now) {
    std::vector<Member*> expired_members;
    next_expiry_ = never;
    for (Member& member : members_) {
        const Time expiry = compute_seat_expiry(member);
        if (expiry <= context_.deadline_clock.get_time(now)) {
            expired_members.push_back(&member);
        } else {
            next_expiry_ = std::min(next_expiry_, std::max(expiry, now + context_.update_interval));
        }
    }
    return expired_members;
}

Member* Roster::find_by_key(const PlayerKey& key) {
    const auto found =
        std::ranges::find_if(members_, [&](const Member& member) { return member.player.key == key; });
    return found == members_.end() ? nullptr : &*found;
}

Member* Roster::find_by_id(protocol::MemberId id) {
    const auto found = std::ranges::find(members_, id, &Member::id);
    return found == members_.end() ? nullptr : &*found;
}

protocol::MemberId Roster::get_first_connected_id() const {
    const auto found = std::ranges::find_if(
        members_, [](const Member& member) { return member.is_connected() && !member.is_viewer(); });
    return found == members_.end() ? 0 : found->id;
}

int Roster::count_seated() const {
    return static_cast<int>(std::ranges::count_if(
        members_, [](const Member& member) { return member.intent != protocol::Intent::spectate; }));
}

int Roster::count_players() const {
    return size() - static_cast<int>(std::ranges::count_if(members_, &Member::is_viewer));
}

void Roster::broadcast_message(const protocol::ServerMessage& message) const {
    const EncodedMessage encoded = encode_shared(message);
    for (const Member& member : members_) member.send_encoded(encoded);
}

}  // namespace stampede::server
