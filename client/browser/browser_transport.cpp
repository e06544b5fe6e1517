#include "client/browser/browser_transport.hpp"

#include <format>

#include "client/browser/host.hpp"
#include "common/util/site_url.hpp"

namespace stampede::browser {

class BrowserTransport::Channel final : public client::ControlChannel {
public:
    Channel(BrowserTransport& transport, std::uint32_t id) : transport_(transport), id_(id) {}
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    ~Channel() override {
        transport_.handlers_.erase(id_);
        host::close_socket(id_);
    }

    void send_message(Bytes message) override { host::send_message(id_, message.data(), message.size()); }

private:
    BrowserTransport& transport_;
    std::uint32_t id_;
};

std::unique_ptr<client::ControlChannel> BrowserTransport::open_control_channel(
    const Address& address, client::ControlChannel::Handlers handlers) {
    const std::uint32_t id = ++last_socket_id_;
    handlers_[id] = std::make_shared<client::ControlChannel::Handlers>(std::move(handlers));
    if (address.format_authority() == server_.format_authority()) {
        host::open_socket(id);
    } else {
        const std::string url = format_play_url(format_game_origin(address), address.code);
        host::navigate_to(url.data(), url.size());
    }
    return std::make_unique<Channel>(*this, id);
}

protocol::DatagramCipherFactory BrowserTransport::get_cipher_factory() const {
    return [](BytesView /*send_key*/, BytesView /*receive_key*/) { return nullptr; };
}

void BrowserTransport::poll_events() {
    while (!events_.empty() && events_.front().timestamp <= event_horizon_) {
        const SocketEvent event = std::move(events_.front());
        events_.pop_front();
        const auto found = handlers_.find(event.socket_id);
        if (found == handlers_.end()) continue;
        // A copy, since a handler may destroy its channel.
        const auto handlers = found->second;
        switch (event.kind) {
            case SocketEvent::Kind::open:
                handlers->on_open({.endpoint = server_, .page_origin = origin_});
                break;
            case SocketEvent::Kind::message: handlers->on_message(event.message, event.timestamp); break;
            case SocketEvent::Kind::close:
                // A page is not told why a WebSocket failed.
                handlers->on_close(
                    std::format(
                        "The WebSocket connection to {} failed. The server may have stopped. A proxy in front of it must pass on WebSockets, and the Host header with its port.",
                        origin_),
                    event.timestamp);
                break;
        }
    }
}

}  // namespace stampede::browser
