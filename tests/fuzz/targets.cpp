#include "tests/fuzz/targets.hpp"

#include <array>

#include "client/terminal/grid.hpp"
#include "client/terminal/key_decoder.hpp"
#include "common/crypto/aes_gcm_cipher.hpp"
#include "common/crypto/crypto.hpp"
#include "common/protocol/packets.hpp"
#include "common/unicode/name_skeleton.hpp"
#include "common/util/address.hpp"
#include "common/util/assert.hpp"
#include "common/util/text.hpp"
#include "server/leaderboard/recorder.hpp"
#include "server/storage/database_setup.hpp"
#include "server/transport/http_messages.hpp"
#include "server/transport/ip.hpp"
#include "server/web/site.hpp"
#include "tests/support/runs.hpp"

namespace stampede::test {
namespace {

const replay::Replay& get_sample_run() {
    static const replay::Replay run = record_autopilot_run({}, 50);
    return run;
}

/// Calls each decoder directly, which is far faster than through a session. Accepted input must round-trip.
void fuzz_messages(BytesView input) {
    if (const auto packet = protocol::decode_client_packet(input))
        STAMPEDE_ASSERT(protocol::decode_client_packet(protocol::encode_packet(*packet)).value().keys ==
                        packet->keys);
    if (const auto packet = protocol::decode_server_packet(input))
        STAMPEDE_ASSERT(protocol::decode_server_packet(protocol::encode_packet(*packet)).value().log ==
                        packet->log);
    if (const auto message = protocol::decode_client_message(input))
        STAMPEDE_ASSERT(protocol::decode_client_message(protocol::encode_message(message->message))
                            .value()
                            .message.index() == message->message.index());
    (void)protocol::decode_server_message(input);

    const Bytes key(AesGcmCipher::key_size, 'k');
    AesGcmCipher cipher(key, key);
    STAMPEDE_ASSERT(!cipher.open_datagram(input));
    STAMPEDE_ASSERT(cipher.open_datagram(cipher.seal_datagram(input)).value().payload == input);
}

std::vector<Bytes> make_message_seeds() {
    protocol::ClientPacket keys{.number = 9, .race = 1};
    keys.keys.append({.jump = true}, 30);
    return {protocol::encode_packet(keys),
            protocol::encode_packet(protocol::ServerPacket{.log = {{.age = 3}}, .lags = {4, std::nullopt}}),
            protocol::encode_message(
                protocol::ClientMessage(protocol::Login{.key = Bytes(32, 'k'), .name = "Ada"})),
            protocol::encode_message(protocol::ClientMessage(protocol::CreateLobby{}))};
}

void fuzz_replay(BytesView input) {
    (void)replay::decode_replay(input);
    // Wrap `input` in a valid header and checksum, which random bytes would never match.
    Bytes file = "STAMPEDE";
    append_u32(file, replay::format_version);
    append_u32(file, static_cast<std::uint32_t>(input.size()));
    file += input;
    const auto run = replay::decode_replay(file + compute_sha256(file).substr(0, 8));
    if (!run) return;
    STAMPEDE_ASSERT(replay::decode_replay(replay::encode_replay(*run)) == run);
    (void)replay::verify_replay(*run, sim::Course(run->course));
}

void fuzz_http(BytesView input) {
    static const auto database = [] {
        auto new_database = server::sql::create_sqlite(":memory:");
        server::migrate_schema(*new_database, "");
        const server::RunRecord run{.id = "run",
                                    .race_id = "race",
                                    .key = "key",
                                    .name = "<Ada>",
                                    .place = 1,
                                    .replay = get_sample_run()};
        server::store_records(
            *new_database,
            std::array{server::DatedRecord{{}, run}, server::DatedRecord{{}, server::RaceEnd{"race"}}}, "");
        return new_database;
    }();
    const std::size_t line_end = std::min(input.find('\n'), input.size());
    const server::HttpRequest request{std::string(input.substr(0, line_end)),
                                      std::string(input.substr(std::min(line_end + 1, input.size())))};
    server::BeastRequest authorised_request;
    authorised_request.set(boost::beast::http::field::authorization, "Basic " + request.target);
    STAMPEDE_ASSERT(server::parse_credentials(authorised_request).password.size() <= request.target.size());

    const server::HttpResponse response = server::handle_site_request({"secret"}, request, *database);
    STAMPEDE_ASSERT(response.status < 500);
    STAMPEDE_ASSERT(!response.content_type.starts_with("text/html") || !response.body.contains("<Ada>"));
}

void fuzz_addresses(BytesView input) {
    const auto address = parse_address(input);
    STAMPEDE_ASSERT(is_sanitised(address ? address->to_string() : address.error()));
    if (const auto name = parse_player_name(input))
        STAMPEDE_ASSERT(parse_player_name(*name) == name && !compute_name_skeleton(*name).empty());
    if (const auto subnet = server::parse_subnet(input)) STAMPEDE_ASSERT(subnet->contains(subnet->base));
    (void)server::TrustedProxies(std::vector{server::Subnet{.bits = 0}}).resolve_client_address({}, input);
    if (const auto announcement = protocol::decode_announcement(input))
        STAMPEDE_ASSERT(is_sanitised(announcement->name));
}

void fuzz_terminal(BytesView input) {
    terminal::KeyDecoder decoder;
    (void)decoder.feed_bytes(input.substr(0, input.size() / 2));
    (void)decoder.feed_bytes(input.substr(input.size() / 2));
    (void)decoder.flush_pending();
    STAMPEDE_ASSERT(!decoder.has_pending_input());

    terminal::Grid grid(20, 1);
    grid.write_text(-1, 0, input);
    grid.write_text(3, 0, input.substr(input.size() / 2));
    STAMPEDE_ASSERT(is_sanitised(grid.get_row_text(0)) && get_display_width(grid.get_row_text(0)) == 20);
}

constexpr std::array<FuzzTarget, 7> all_targets{{
    {"messages", fuzz_messages, make_message_seeds},
    {"server", fuzz_server, make_server_seeds},
    {"client", fuzz_client, make_client_seeds},
    {"replay", fuzz_replay,
     [] {
         const Bytes file = replay::encode_replay(get_sample_run());
         return std::vector{file, file.substr(16, file.size() - 24)};
     }},
    {"http", fuzz_http,
     [] {
         return std::vector<Bytes>{
             "/\nexample.org:1",
             "/boards?mode=sprint&period=week&date=1970-01-01&q=a",
             "/runs/run",
             "/players/1?before=9",
             "/api/v1/leaderboard.csv?after=1.2&limit=3&around=1&offset=0&period=course&seed=0&rules=1&players=bots",
             "/api/v1/runs/run/playback?from=3500",
             "/races/race",
             "/join/abc\n[::1]",
             "/daily?before=2020-01-01"};
     }},
    {"addresses", fuzz_addresses,
     [] {
         return std::vector<Bytes>{"Host:7465/ab-c", "https://[::1]:1/join/abc?x#y",
                                   "10.0.0.0/8",     "::1, 1.2.3.4",
                                   "Zoë 恐竜",       protocol::encode_announcement({7465, "Ada"})};
     }},
    {"terminal", fuzz_terminal,
     [] { return std::vector<Bytes>{"\x1b[?27u\x1b[97;2:3;65u\x1bOA\x1b[200~é恐\u0301\x1b[201~\x1b[3~"}; }},
}};

}  // namespace

std::span<const FuzzTarget> get_fuzz_targets() {
    return all_targets;
}

}  // namespace stampede::test
