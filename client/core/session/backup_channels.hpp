#pragma once

#include <array>
#include <memory>
#include <string>

#include "client/core/session/session.hpp"
#include "client/core/session/transport.hpp"

namespace stampede::client {

/// The extra connections that carry a seat's race packets while TCP stalls the control channel. Each
/// connection loses packets and backs off independently, so all of them rarely stall at once.
class BackupChannels {
public:
    /// The time between two attempts doubles, so that a server which refuses backups is not flooded.
    static constexpr Time min_reopen_delay = 1s;
    static constexpr Time max_reopen_delay = 32s;

    /// The server that the control channel has verified. A backup channel accepts no other certificate.
    struct Server {
        Address address;
        std::string fingerprint;
        std::string identity;
    };

    /// `session` must be in a lobby. It and `transport` must outlive this object.
    BackupChannels(Transport& transport, Session& session, Server server);
    BackupChannels(const BackupChannels&) = delete;
    BackupChannels& operator=(const BackupChannels&) = delete;

    /// False once the session has left the seat that these channels are for.
    [[nodiscard]] bool is_current() const;
    /// Opens each channel that is closed, once its delay has elapsed.
    void update(Time now);
    /// Sends `message` on each channel that has logged in.
    void send_message(const Bytes& message);

private:
    struct Slot {
        std::unique_ptr<ControlChannel> channel;
        bool has_sent_login = false;
        Time next_attempt_at = Time::min();
        Time reopen_delay = min_reopen_delay;
    };

    void open_channel(Slot& slot);
    void handle_message(Slot& slot, BytesView bytes, Time now);

    Transport& transport_;
    Session& session_;
    Server server_;
    protocol::TicketId ticket_;
    std::array<Slot, protocol::max_backup_connections> slots_;
};

}  // namespace stampede::client
