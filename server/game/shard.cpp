#include "server/game/shard.hpp"

#include <algorithm>

#include "common/util/assert.hpp"
#include "common/util/overloaded.hpp"
#include "server/game/prefetch.hpp"

namespace stampede::server {
namespace {

constexpr std::size_t ticket_size = sizeof(protocol::TicketId);
/// Sending is the main cost, so the rate is whatever keeps a shard near this many updates a second.
constexpr std::size_t target_updates_per_second = 32'000;

int choose_update_rate(std::size_t member_count) {
    return static_cast<int>(std::clamp<std::size_t>(target_updates_per_second / (member_count + 1), 10, 30));
}

}  // namespace

Shard::Shard(std::uint8_t index, ShardChannel& channel, RandomSource random,
             std::optional<int> updates_per_second)
    : commands_(channel.commands),
      updates_per_second_(updates_per_second),
      context_{.events = channel.events, .random = std::move(random), .shard_index = index} {}

void Shard::process_commands(Time now) {
    for (ShardCommand& command : commands_.take_all()) apply_command(std::move(command), now);
}

void Shard::apply_command(ShardCommand command, Time now) {
    context_.deadline_clock.record_activity(now, get_next_deadline());
    ScheduledLobby& scheduled = lobbies_[command.lobby];
    std::unique_ptr<Lobby>& lobby = scheduled.lobby;
    STAMPEDE_ASSERT(std::holds_alternative<LobbyConfig>(command.body) == (lobby == nullptr));
    std::visit(
        Overloaded{
            [&](LobbyConfig& config) {
                lobby = std::make_unique<Lobby>(command.lobby, std::move(config), context_);
            },
            [&](command::Close) {
                lobby->stop_races(now);
                lobby.reset();
            },
            [&](const command::Enter& enter) { lobby->handle_enter(enter, now); },
            [&](const command::AttachBackup& backup) { lobby->attach_backup(backup); },
            [&](command::DetachBackup backup) { lobby->detach_backup(backup.connection); },
            [&](const command::Disconnect& disconnect) { lobby->handle_disconnect(disconnect.key, now); },
            [&](const command::Request& request) { lobby->handle_request(request, now); },
            [&](const command::OpenScheduledCup& cup) { lobby->handle_scheduled_cup(cup.settings, now); },
            [&](command::ResumeCup& cup) { lobby->handle_resumed_cup(std::move(cup.record), now); },
            [&](CupTable& table) { lobby->handle_cup_table(std::move(table), now); },
        },
        command.body);
    schedule_lobby(command.lobby, scheduled, lobby ? lobby->get_next_deadline() : never);
    if (!lobby) lobbies_.erase(command.lobby);
    context_.update_interval =
        Time(1s) / updates_per_second_.value_or(choose_update_rate(context_.targets_by_ticket.size()));
}

const ShardContext::PacketTarget* Shard::find_target(BytesView datagram) const {
    if (datagram.size() < ticket_size || datagram.size() > protocol::max_datagram_size) return nullptr;
    const auto found = context_.targets_by_ticket.find(read_u32(datagram));
    return found == context_.targets_by_ticket.end() ? nullptr : &found->second;
}

void Shard::prefetch_senders(std::span<const ReceivedDatagram> datagrams) {
    // Each loop follows pointers that the previous one has prefetched.
    senders_.clear();
    for (const ReceivedDatagram& datagram : datagrams) {
        if (const auto* target = find_target(datagram.bytes)) senders_.push_back(target->member);
    }
    for (const Member* member : senders_) prefetch_object(*member);
    std::erase_if(senders_, [](const Member* member) { return !member->seat; });
    for (const Member* member : senders_) prefetch_object(*member->race);
    for (const Member* member : senders_) member->race->prefetch_runner(*member->seat);
}

void Shard::handle_datagrams(std::span<const ReceivedDatagram> datagrams, Time now) {
    context_.deadline_clock.record_activity(now, get_next_deadline());
    prefetch_senders(datagrams);
    context_.metrics.received_datagram_count += datagrams.size();
    for (const auto& [path, bytes] : datagrams) {
        const auto* target = find_target(bytes);
        const auto packet = target == nullptr ? std::nullopt
                                              : target->member->packet_channel->receive_datagram(
                                                    bytes.substr(ticket_size), path, now, context_);
        if (packet) {
            dispatch_packet(*target, *packet, now);
        } else {
            ++context_.metrics.dropped_datagram_count;
        }
    }
}

void Shard::handle_tunnelled_packet(ConnectionId connection, BytesView packet, Time now) {
    context_.deadline_clock.record_activity(now, get_next_deadline());
    const auto found = context_.targets_by_connection.find(connection);
    if (found == context_.targets_by_connection.end()) return;
    if (const auto decoded = found->second.member->packet_channel->receive_unsealed(packet, connection, now))
        dispatch_packet(found->second, *decoded, now);
}

void Shard::dispatch_packet(ShardContext::PacketTarget target, const protocol::ClientPacket& packet,
                            Time now) {
    const auto [lobby, member] = target;
    // Only a member's first packet can bring the lobby's deadline forward.
    const bool is_first = !member->has_sent_packet;
    lobby->handle_packet(*member, packet, now);
    if (is_first) schedule_lobby(lobby->get_id(), lobbies_.at(lobby->get_id()), lobby->get_next_deadline());
}

void Shard::advance_next_lobby(Time now) {
    STAMPEDE_ASSERT(get_next_deadline() <= now);
    context_.deadline_clock.record_activity(now, get_next_deadline());
    const auto [key, scheduled] = *deadlines_.begin();
    scheduled->lobby->advance_to(now);
    schedule_lobby(key.second, *scheduled, scheduled->lobby->get_next_deadline());
    if (!deadlines_.empty()) prefetch_object(*deadlines_.begin()->second->lobby);
}

void Shard::schedule_lobby(LobbyId id, ScheduledLobby& scheduled, Time deadline) {
    deadlines_.erase({scheduled.deadline, id});
    scheduled.deadline = deadline;
    if (deadline != never) deadlines_.emplace(std::pair(deadline, id), &scheduled);
}

void Shard::stop_races(Time now) {
    set_paused(true);
    for (auto& [id, scheduled] : lobbies_) scheduled.lobby->stop_races(now);
}

ShardMetrics Shard::take_metrics() {
    ShardMetrics metrics = std::exchange(context_.metrics, {});
    for (const auto& [id, scheduled] : lobbies_)
        metrics.pending_record_size += scheduled.lobby->get_races().estimate_record_size();
    return metrics;
}

bool Shard::is_drained() const {
    return context_.is_paused && std::ranges::none_of(lobbies_, [](const auto& entry) {
               return entry.second.lobby->get_races().has_races();
           });
}

}  // namespace stampede::server
