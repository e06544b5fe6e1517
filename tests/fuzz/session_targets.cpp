// An input is a sequence of steps, each an opcode byte, a length byte and that many bytes of data.
#include "client/core/ui/lobby_format.hpp"
#include "client/core/ui/race_presenter.hpp"
#include "client/terminal/compose.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/network/simulated_world.hpp"

namespace stampede::test {
namespace {

enum Step : std::uint8_t { message, packet, raw_datagram, wait, reconnect, step_kind_count };

template <typename Handler>
void for_each_step(BytesView input, Handler handle_step) {
    for (int count = 0; input.size() >= 2 && count < 24; ++count) {
        const auto opcode = static_cast<unsigned char>(input[0]);
        const BytesView data = input.substr(2, static_cast<unsigned char>(input[1]));
        handle_step(static_cast<Step>(opcode % step_kind_count), opcode / step_kind_count, data);
        input.remove_prefix(2 + data.size());
    }
}

/// `operand` is a player index, or a duration in units of 40 ms.
Bytes encode_step(Step kind, int operand, const Bytes& data = {}) {
    return Bytes{static_cast<char>(kind + step_kind_count * operand), static_cast<char>(data.size())} + data;
}

Bytes encode_request_step(int player, const protocol::ClientMessage& payload) {
    return encode_step(message, player, protocol::encode_message(payload));
}

Bytes encode_reply_step(const protocol::ServerMessage& payload) {
    return encode_step(message, 0, protocol::encode_message(payload));
}

}  // namespace

/// Two authenticated players in one lobby send arbitrary control messages, decrypted race packets and raw
/// datagrams.
void fuzz_server(BytesView input) {
    SimulatedWorld world(1, {}, 10);
    SimulatedPlayer& host = world.add_player("Host", protocol::CreateLobby{{sim::Mode::survival}}, {0ms});
    world.run_until([&] { return host.session->get_lobby().has_value(); });
    const std::array players{
        &host, &world.add_player("Guest", protocol::JoinLobby{host.session->get_lobby()->code}, {0ms})};
    world.run_until([&] { return players[1]->session->get_lobby().has_value(); });
    for_each_step(input, [&](Step kind, int operand, BytesView data) {
        SimulatedPlayer& player = *players.at(static_cast<std::size_t>(operand % 2));
        Bytes ticket;
        if (player.session->get_link()) append_u32(ticket, player.session->get_link()->get_ticket());
        switch (kind) {
            case message: world.inject_message(player.connection, data); break;
            case packet: player.session->send_request(protocol::TunnelledPacket{Bytes(data)}); break;
            case raw_datagram:
                world.inject_datagram((operand < 2 ? ticket : "") + Bytes(data), player.path);
                break;
            case wait: world.run_for(operand * 40ms); break;
            default:
                world.cut_connection(player);
                if (operand < 20) world.connect_player(player);
        }
        world.run_for(20ms);
    });
}

std::vector<Bytes> make_server_seeds() {
    protocol::ClientPacket keys{.number = 900, .race = 1, .requests_state = true};
    keys.keys.append({.jump = true}, 30);
    return {
        encode_step(wait, 40) + encode_step(wait, 40) +
            encode_step(packet, 0, protocol::encode_packet(keys)) + encode_step(reconnect, 1) +
            encode_step(raw_datagram, 0, Bytes(30, 'x')),
        encode_request_step(0, protocol::Configure{{.seats = 2, .bots = 9, .cup = protocol::CupSettings{}}}) +
            encode_request_step(1, protocol::SendChat{"hi"}) + encode_request_step(0, protocol::Kick{2}) +
            encode_request_step(1, protocol::QuickRace{}),
        encode_request_step(0, protocol::Leave{}) + encode_request_step(0, protocol::SoloRace{.ghost = "x"}) +
            encode_request_step(1, protocol::Intent::spectate) +
            encode_request_step(0, protocol::BoardQuery{}) +
            encode_request_step(1, protocol::JoinLobby{"abc"}) +
            encode_request_step(0, protocol::CreateLobby{}) +
            encode_request_step(0, protocol::ListLobbies{})};
}

/// The client processes arbitrary server output and draws the result.
void fuzz_client(BytesView input) {
    static const client::Credentials credentials{std::make_shared<SigningKey>(Bytes(SigningKey::size, 'k')),
                                                 "Ada"};
    client::Bot bot({});
    client::Session session(credentials, bot.make_key_source(), make_aes_gcm_cipher);
    session.handle_open("sha256:fuzzed");
    session.request_lobby(protocol::QuickRace{});
    std::optional<client::RacePresenter> presenter;
    std::vector<client::SoundCue> cues;
    Time now = 1s;
    for_each_step(input, [&](Step kind, int operand, BytesView data) {
        switch (kind) {
            case message: session.handle_message(data, now); break;
            case packet:
                session.handle_message(
                    protocol::encode_message(protocol::ServerMessage(protocol::TunnelledPacket{Bytes(data)})),
                    now);
                break;
            case raw_datagram: session.handle_datagram(data, now); break;
            case wait: now += operand * 40ms; break;
            default: session.handle_close(); session.handle_open("sha256:fuzzed");
        }
        session.advance_to(now);
        (void)bot.update(session, now);
        const auto server_time = session.get_server_time(now);
        if (!session.get_race() || !session.get_lobby() || !server_time) return;
        if (!presenter || presenter->get_race() != session.get_race()) presenter.emplace(session.get_race());
        presenter->update(*server_time - session.get_race()->get_state().start, now, {}, cues);
        client::View view;
        presenter->fill_view(view, false);
        view.menu = client::to_menu_model(
            {.title = client::format_lobby_title(*session.get_lobby()),
             .paragraphs = client::format_result_lines(*session.get_race(), *session.get_lobby(),
                                                       session.get_saved_run()),
             .table = client::make_result_rows(*session.get_race(), *session.get_lobby(), 1),
             .items = {client::make_button("", {})}},
            0);
        (void)terminal::compose_frame(view, 80, 24);
    });
}

std::vector<Bytes> make_client_seeds() {
    const Bytes key(AesGcmCipher::key_size, 'k');
    const protocol::RaceState race{
        .race = 1,
        .start = 1s,
        .entrants = {{"Ada", protocol::EntrantKind::person, 1}, {"Bo", protocol::EntrantKind::filler}}};
    const protocol::ServerPacket update{.time = 2s,
                                        .echo = 1,
                                        .race = 1,
                                        .log = {{1, false, {true}, 30}, {1, true, {}, 20}},
                                        .lags = {12, std::nullopt},
                                        .checksum = 1};
    return {encode_reply_step(protocol::Welcome{"Ada"}) +
            encode_reply_step(protocol::Joined{1, 1, key, key}) +
            encode_reply_step(protocol::LobbyState{.settings = {.cup = protocol::CupSettings{}},
                                                   .members = {{1, "Ada"}},
                                                   .cup = protocol::CupState{.standings = {{1, "Ada"}}}}) +
            encode_reply_step(race) + encode_step(packet, 0, protocol::encode_packet(update)) +
            encode_step(wait, 30) + encode_reply_step(race) +
            encode_reply_step(protocol::RunSaved{1, "id", "board"}) +
            encode_reply_step(protocol::Chat{1, "a", "b"})};
}

}  // namespace stampede::test
