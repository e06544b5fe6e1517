#include "client/core/session/backup_channels.hpp"

#include <algorithm>
#include <utility>

namespace stampede::client {

BackupChannels::BackupChannels(Transport& transport, Session& session, Server server)
    : transport_(transport),
      session_(session),
      server_(std::move(server)),
      ticket_(session.get_link()->get_ticket()) {}

bool BackupChannels::is_current() const {
    const RaceLink* link = session_.get_link();
    return link != nullptr && link->get_ticket() == ticket_;
}

void BackupChannels::update(Time now) {
    for (Slot& slot : slots_) {
        if (slot.channel || now < slot.next_attempt_at) continue;
        slot = {.next_attempt_at = now + slot.reopen_delay,
                .reopen_delay = std::min(2 * slot.reopen_delay, max_reopen_delay)};
        open_channel(slot);
    }
}

void BackupChannels::open_channel(Slot& slot) {
    slot.channel = transport_.open_control_channel(
        server_.address,
        {.on_open =
             [this, &slot](const PeerIdentity& peer) {
                 if (peer.fingerprint != server_.fingerprint) slot.channel.reset();
             },
         .on_message = [this, &slot](BytesView bytes, Time now) { handle_message(slot, bytes, now); },
         .on_close = [&slot](const std::string& /*reason*/, Time /*now*/) { slot.channel.reset(); }});
}

void BackupChannels::handle_message(Slot& slot, BytesView bytes, Time now) {
    if (!is_current()) return;
    auto login = session_.handle_backup_message(bytes, server_.identity, now);
    if (login && !std::exchange(slot.has_sent_login, true)) slot.channel->send_message(std::move(*login));
}

void BackupChannels::send_message(const Bytes& message) {
    for (const Slot& slot : slots_) {
        if (slot.channel && slot.has_sent_login) slot.channel->send_message(message);
    }
}

}  // namespace stampede::client
