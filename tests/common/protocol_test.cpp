#include <gmock/gmock.h>
#include <openssl/evp.h>

#include "common/crypto/aes_gcm_cipher.hpp"
#include "common/protocol/login.hpp"
#include "common/protocol/packets.hpp"
#include "common/sim/random.hpp"
#include "common/util/handle.hpp"

namespace stampede::protocol {
namespace {

using testing::HasSubstr;

const Bytes client_key(AesGcmCipher::key_size, 'u');
const Bytes server_key(AesGcmCipher::key_size, 'd');

class EncryptedChannel : public testing::Test {
protected:
    AesGcmCipher client{client_key, server_key};
    AesGcmCipher server{server_key, client_key};
};

TEST_F(EncryptedChannel, RejectsAReplayedDatagram) {
    const Bytes datagram = client.seal_datagram("keys");
    EXPECT_THAT(datagram, testing::Not(HasSubstr("keys")));
    EXPECT_EQ(server.open_datagram(datagram)->payload, "keys");
    EXPECT_EQ(server.open_datagram(datagram).error(), DropReason::replayed);
}

TEST(Appearance, AnIndexOutOfRangeCountsAsNoChoice) {
    const auto transmit_appearance = [](art::Appearance appearance) {
        const Bytes bytes = encode_message(ClientMessage{Login{.appearance = appearance}});
        return std::get<Login>(decode_client_message(bytes).value().message).appearance;
    };
    EXPECT_EQ(transmit_appearance({0, 0}), (art::Appearance{0, 0}));
    EXPECT_EQ(transmit_appearance({11, 11}), (art::Appearance{11, 11}));
    EXPECT_EQ(transmit_appearance({art::colour_names.size(), 0}), std::nullopt);
    EXPECT_EQ(transmit_appearance({0, art::hat_names.size()}), std::nullopt);
}

/// Builds a datagram as docs/protocol.md specifies, with OpenSSL as an independent implementation.
Bytes seal_with_openssl(const Bytes& key, std::uint32_t sequence, const Bytes& payload) {
    Bytes nonce(8, '\0');
    append_u32(nonce, sequence);
    Bytes body(payload.size(), '\0');
    Bytes tag(16, '\0');
    int length = 0;
    const Handle<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> cipher(EVP_CIPHER_CTX_new());
    EVP_EncryptInit_ex(cipher.get(), EVP_aes_128_gcm(), nullptr, as_unsigned_bytes(key),
                       as_unsigned_bytes(nonce));
    EVP_EncryptUpdate(cipher.get(), as_writable_bytes(body), &length, as_unsigned_bytes(payload),
                      static_cast<int>(payload.size()));
    EVP_EncryptFinal_ex(cipher.get(), as_writable_bytes(body), &length);
    EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_GCM_GET_TAG, static_cast<int>(tag.size()), tag.data());
    return nonce.substr(8) + body + tag;
}

TEST_F(EncryptedChannel, MatchesOpenSslAtEveryLength) {
    sim::Random random(1);
    Bytes payload;
    for (std::uint32_t sequence = 1; payload.size() + AesGcmCipher::overhead <= max_datagram_size;
         ++sequence) {
        const Bytes expected = seal_with_openssl(client_key, sequence, payload);
        ASSERT_EQ(client.seal_datagram(payload), expected);
        ASSERT_EQ(server.open_datagram(expected).value().payload, payload);
        payload.push_back(static_cast<char>(random.draw_u64()));
    }
}

TEST_F(EncryptedChannel, RejectsAReflectedDatagram) {
    EXPECT_EQ(client.open_datagram(client.seal_datagram("keys")).error(), DropReason::forged);
}

TEST_F(EncryptedChannel, AForgedDatagramDoesNotMoveTheWindow) {
    const Bytes datagram = client.seal_datagram("keys");
    for (std::size_t index = 0; index < datagram.size(); ++index) {
        Bytes forged = datagram;
        forged[index] = static_cast<char>(forged[index] ^ 0x40);
        EXPECT_EQ(server.open_datagram(forged).error(), DropReason::forged);
        EXPECT_FALSE(server.open_datagram(datagram.substr(0, index)));
    }
    EXPECT_TRUE(server.open_datagram(datagram));
}

TEST_F(EncryptedChannel, AcceptsAReorderedDatagramOnlyWithinTheWindow) {
    std::vector<Bytes> sent(65);
    for (Bytes& datagram : sent) datagram = client.seal_datagram("");
    EXPECT_TRUE(server.open_datagram(sent[64])->is_newest);
    EXPECT_EQ(server.open_datagram(sent[0]).error(), DropReason::replayed);
    EXPECT_FALSE(server.open_datagram(sent[1])->is_newest);
}

TEST_F(EncryptedChannel, SequenceExhaustionNeverReusesANonce) {
    AesGcmCipher nearly_exhausted(client_key, server_key, 0xffff'fffe);
    EXPECT_TRUE(server.open_datagram(nearly_exhausted.seal_datagram("last")));
    EXPECT_EQ(nearly_exhausted.seal_datagram("one too many"), "");
    EXPECT_EQ(nearly_exhausted.seal_datagram("and another"), "");
}

TEST(Packets, ServerPacketsRoundTripAtEverySeatCount) {
    sim::Random random(1);
    for (int seats = 1; seats <= max_seats; ++seats) {
        ServerPacket sent{
            .time = 90min, .echo = 7, .held = 12ms, .race = 3, .log_position = 999, .checksum = 0};
        for (int seat = 0; seat < seats; ++seat)
            sent.lags.push_back(random.draw_chance(1, 4) ? std::nullopt
                                                         : std::optional(random.draw_between(0, 102)));
        while (sent.log.size() < max_log_entries) {
            const bool ended = random.draw_chance(1, 9);
            sent.log.push_back(
                {static_cast<std::uint8_t>(random.draw_between(0, seats - 1)), ended,
                 sim::Keys::from_bits(ended ? 0U : static_cast<std::uint32_t>(random.draw_between(0, 3))),
                 random.draw_between(0, 6000)});
        }
        const Bytes bytes = encode_packet(sent);
        EXPECT_LE(bytes.size() + AesGcmCipher::overhead, max_datagram_size);
        const ServerPacket received = decode_server_packet(bytes).value();
        EXPECT_EQ(std::tie(received.time, received.held, received.log, received.lags, received.checksum),
                  std::tie(sent.time, sent.held, sent.log, sent.lags, sent.checksum));
    }
}

TEST(Packets, RejectsKeysBeyondMaxInputTicks) {
    ClientPacket packet;
    packet.keys.append({.jump = true}, max_input_ticks);
    EXPECT_EQ(decode_client_packet(encode_packet(packet))->keys, packet.keys);
    packet.keys.append({});
    EXPECT_FALSE(decode_client_packet(encode_packet(packet)));
}

TEST(Messages, RejectsValuesOutOfRange) {
    EXPECT_TRUE(decode_client_message(encode_message(CreateLobby{{.seats = 64}})));
    EXPECT_FALSE(decode_client_message(encode_message(CreateLobby{{.seats = 65}})));
    EXPECT_FALSE(decode_client_message(encode_message(CupCommand{static_cast<CupCommand::Action>(10)})));
    EXPECT_FALSE(
        decode_client_message(encode_message(QuickRace{.difficulty = static_cast<sim::Difficulty>(4)})));
    EXPECT_FALSE(decode_client_message(encode_message(SendChat{std::string(max_client_message_size, 'a')})));
    EXPECT_FALSE(decode_server_message(encode_message(RaceState{})));
}

TEST(Messages, IgnoresUnknownMessageTypes) {
    const Bytes field_100{'\xa2', '\x06', '\x00'};
    EXPECT_EQ(decode_client_message(field_100).value().message.index(), 0);
    EXPECT_EQ(decode_server_message(field_100).value().message.index(), 0);
}

TEST(Messages, SanitisesControlCharactersFromTheServer) {
    const auto chat = std::get<Chat>(
        decode_server_message(encode_message(Chat{1, "\x1b[2Ja", "b\r\n\xff\u009b"})).value().message);
    EXPECT_EQ(chat.name, "\uFFFD[2Ja");
    EXPECT_EQ(chat.text, "b\uFFFD\uFFFD\uFFFD\uFFFD");
}

TEST(Versions, ComparesOnlyProtocolAndRulesAndNamesTheOlderSide) {
    EXPECT_EQ(find_incompatibility({1, 1, "1.0.0"}, {1, 1, "7.3.0"}), std::nullopt);
    EXPECT_EQ(
        find_incompatibility({1, 1, "1.0.0"}, {1, 2, "1.4.0"}),
        "This game is 1.0.0 (protocol 1, rules 1) and the server is 1.4.0 (protocol 1, rules 2). Update the game.");
    EXPECT_THAT(find_incompatibility({2, 1, "2.0.0"}, {1, 1, "1.0.0"}).value(),
                HasSubstr("update the server"));
}

}  // namespace
}  // namespace stampede::protocol
