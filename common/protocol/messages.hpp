// The messages of proto/control.proto, which documents each field, as validated C++ types.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/art/appearance.hpp"
#include "common/protocol/constants.hpp"
#include "common/protocol/cup.hpp"
#include "common/sim/runner.hpp"
#include "common/util/bytes.hpp"

namespace stampede::protocol {

/// Identifies a member within one lobby. 0 is none.
using MemberId = std::uint32_t;
/// Identifies a member's UDP channel. 0 is none.
using TicketId = std::uint32_t;
/// Counts a lobby's races from 1. 0 is none.
using RaceNumber = std::uint32_t;

/// Matches an answer to its request. 0 is none.
using RequestId = std::uint32_t;

struct Versions {
    std::uint32_t protocol = protocol_version;
    std::uint32_t rules = sim::get_rules_generation();
    std::string release = STAMPEDE_RELEASE;
};

enum class LobbyKind : std::uint8_t { quick, custom, standing, solo };
enum class Intent : std::uint8_t { undecided, ready, spectate };
enum class EntrantKind : std::uint8_t { person, bot, filler, ghost };

struct LobbySettings {
    sim::Mode mode = sim::Mode::sprint;
    sim::Difficulty difficulty = sim::Difficulty::standard;
    std::optional<std::uint64_t> seed;
    int seats = 8;
    int bots = 0;
    bool listed = false;
    bool hold = false;
    std::optional<CupSettings> cup;

    bool operator==(const LobbySettings&) const = default;
};

/// An unencrypted race packet, tunnelled through the WebSocket.
struct TunnelledPacket {
    Bytes packet;
};

// From the client.

struct Login {
    Versions versions;
    Bytes key;
    std::string server;
    Bytes signature;
    std::string name;
    bool bot = false;
    std::string password;
    TicketId ticket = 0;
    std::string access_token;
    bool name_is_generated = false;
    std::optional<art::Appearance> appearance;
    bool is_backup = false;
};

struct QuickRace {
    sim::Mode mode = sim::Mode::sprint;
    sim::Difficulty difficulty = sim::Difficulty::standard;
    bool redirected = false;
};

struct CreateLobby {
    LobbySettings settings;
    bool spectate = false;
};

struct JoinLobby {
    std::string code;
    bool spectate = false;
};

struct SoloRace {
    sim::Mode mode = sim::Mode::survival;
    sim::Difficulty difficulty = sim::Difficulty::standard;
    bool daily = false;
    std::string ghost;
    std::optional<std::uint64_t> seed;
};

struct Leave {};
struct ListLobbies {};

struct Configure {
    LobbySettings settings;
};

struct Kick {
    MemberId member = 0;
};

struct SendChat {
    std::string text;
};

struct BoardQuery {
    enum class Span : std::uint8_t { all, week, day, daily_course, rating };
    static constexpr int max_page = 100'000;
    static constexpr std::size_t max_search_size = 200;

    sim::Mode mode = sim::Mode::sprint;
    sim::Difficulty difficulty = sim::Difficulty::standard;
    Span span = Span::all;
    bool bots = false;
    bool around_me = false;
    int page = 0;
    std::string search;

    bool operator==(const BoardQuery&) const = default;
};

struct ReplayQuery {
    std::string run_id;
};

/// `std::monostate` represents an unknown message type from a later release, which is ignored.
using ClientMessage =
    std::variant<std::monostate, Login, QuickRace, CreateLobby, JoinLobby, SoloRace, Leave, ListLobbies,
                 Intent, Configure, Kick, SendChat, BoardQuery, ReplayQuery, TunnelledPacket, CupCommand>;

// From the server. The decoder sanitises every text field.

struct Hello {
    Versions versions;
    Bytes nonce;
};

struct Welcome {
    std::string name;
    bool seated = false;
    std::vector<std::string> alternatives;
    std::string access_token;
    std::string site_origin;
};

struct Refusal {
    enum class Reason : std::uint8_t {
        request,
        incompatible,
        login,
        name,
        password,
        full,
        replaced,
        shutdown,
        no_lobby
    };

    Reason reason = Reason::request;
    std::string text;
    std::string suggestion;

    [[nodiscard]] bool ends_connection() const {
        return reason != Reason::request && reason != Reason::no_lobby;
    }
};

struct Joined {
    MemberId member = 0;
    TicketId ticket = 0;
    Bytes client_key;
    Bytes server_key;
};

struct LobbyState {
    struct Member {
        MemberId id = 0;
        std::string name;
        Intent intent = Intent::undecided;
        bool connected = true;
        std::optional<art::Appearance> appearance;
    };

    std::string code;
    LobbyKind kind = LobbyKind::quick;
    LobbySettings settings;
    MemberId host = 0;
    std::vector<Member> members;
    bool racing = false;
    std::optional<Time> countdown_at;
    std::optional<CupState> cup;
};

struct LobbyListing {
    std::string code;
    LobbyKind kind = LobbyKind::quick;
    sim::Mode mode = sim::Mode::sprint;
    sim::Difficulty difficulty = sim::Difficulty::standard;
    int racers = 0;
    int seats = 0;
    bool racing = false;

    bool operator==(const LobbyListing&) const = default;
};

struct LobbyList {
    std::vector<LobbyListing> lobbies;
};

struct Entrant {
    std::string name;
    EntrantKind kind = EntrantKind::person;
    MemberId member = 0;
    int place = 0;
    sim::Runner runner;
    std::optional<art::Appearance> appearance;
};

struct RaceState {
    RaceNumber race = 0;
    sim::CourseSpec course;
    Time start{};
    std::vector<Entrant> entrants;
    std::uint32_t log_position = 0;
    Time send_every = max_send_interval;
};

struct RunSaved {
    RaceNumber race = 0;
    std::string run_id;
    std::string board;
    std::string unranked;
    std::int64_t rank = 0;
    bool personal_best = false;
    std::optional<int> rating;
    int rating_change = 0;
};

struct Chat {
    MemberId member = 0;
    std::string name;
    std::string text;
};

struct Redirect {
    std::string address;
};

struct BoardPage {
    struct Entry {
        std::int64_t rank = 0;
        std::string name;
        int value = 0;
        std::string run_id;
    };

    BoardQuery query;
    std::vector<Entry> entries;
    bool has_previous = false;
    bool has_next = false;
    std::string notice;
};

struct ReplayFile {
    Bytes content;
};

struct StatusNotice {
    std::string text;
};

using ServerMessage =
    std::variant<std::monostate, Hello, Welcome, Refusal, Joined, LobbyState, LobbyList, RaceState, RunSaved,
                 Chat, Redirect, BoardPage, ReplayFile, TunnelledPacket, StatusNotice>;

template <typename Message>
struct Envelope {
    Message message;
    RequestId request_id = 0;
};

struct Announcement {
    std::uint16_t port = 0;
    std::string name;
};

Bytes encode_message(const ClientMessage& message, RequestId request_id = 0);
Bytes encode_message(const ServerMessage& message, RequestId request_id = 0);
Bytes encode_settings(const LobbySettings& settings);
Bytes encode_announcement(const Announcement& announcement);

/// The decoders return nullopt if `bytes` is malformed or a field is out of range.
std::optional<Envelope<ClientMessage>> decode_client_message(BytesView bytes);
std::optional<Envelope<ServerMessage>> decode_server_message(BytesView bytes);
std::optional<LobbySettings> decode_settings(BytesView bytes);
std::optional<Announcement> decode_announcement(BytesView bytes);

}  // namespace stampede::protocol
