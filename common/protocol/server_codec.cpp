// Encodes and decodes ServerMessage and Announcement.
#include <limits>

#include "common/protocol/datagram_cipher.hpp"
#include "common/protocol/proto_conversion.hpp"
#include "common/util/overloaded.hpp"
#include "common/util/text.hpp"

namespace stampede::protocol {
namespace {

using protocol::fill_proto;

constexpr int max_int = std::numeric_limits<int>::max();

std::uint64_t to_wire_milliseconds(Time time) {
    return static_cast<std::uint64_t>(to_milliseconds(time));
}

void fill_proto(pb::Runner& to, const sim::Runner& from) {
    to.set_tick(from.tick);
    to.set_progress(from.progress);
    to.set_height(from.body.height);
    to.set_velocity(from.body.velocity);
    to.set_air_ticks(from.body.air_ticks);
    to.set_buffered(from.body.buffered_ticks);
    to.set_keys(from.body.keys.to_bits());
    to.set_released(from.body.released);
    to.set_fast_falling(from.body.fast_falling);
    to.set_next_obstacle(from.next_obstacle);
    to.set_stunned(from.stun_ticks_left);
    to.set_crashes(from.crashes);
    to.set_boost(from.boost);
    to.set_close_landings(from.close_landings);
    to.set_key_digest(from.key_digest);
    to.set_time_ms(from.time_ms);
    to.set_status(convert_enum<pb::Status>(from.status));
}

sim::Runner read_runner(const pb::Runner& from, ProtoReader& reader) {
    constexpr int max_height = 200;
    constexpr int max_velocity = 50 * sim::pixel;
    constexpr int max_air_ticks = 200;
    return {.tick = reader.read_number(from.tick(), 0, sim::max_run_ticks),
            .progress = reader.read_number(from.progress(), 0, sim::max_run_ticks * sim::ground_stride),
            .body = {.height = reader.read_number(from.height(), 0, max_height),
                     .velocity = reader.read_number(from.velocity(), -max_velocity, max_velocity),
                     .air_ticks = reader.read_number(from.air_ticks(), 0, max_air_ticks),
                     .buffered_ticks = reader.read_number(from.buffered(), 0, sim::jump_buffer_ticks + 1),
                     .keys = sim::Keys::from_bits(from.keys()),
                     .released = from.released(),
                     .fast_falling = from.fast_falling()},
            .next_obstacle = from.next_obstacle(),
            .stun_ticks_left = reader.read_number(from.stunned(), 0, sim::max_stun_ticks),
            .crashes = reader.read_number(from.crashes(), 0, sim::max_run_ticks),
            .boost = reader.read_number(from.boost(), 0, sim::max_boost_limit),
            .close_landings = reader.read_number(from.close_landings(), 0, sim::max_run_ticks),
            .key_digest = from.key_digest(),
            .time_ms = reader.read_number(from.time_ms(), 0, max_int),
            .status = reader.read_enum(from.status(), sim::Status::stopped)};
}

void fill_proto(pb::RaceState& to, const RaceState& from) {
    to.set_race(from.race);
    fill_proto(*to.mutable_course(), from.course);
    to.set_rules_version(from.course.rules_version);
    to.set_start_ms(to_wire_milliseconds(from.start));
    for (const Entrant& entrant : from.entrants) {
        auto& added = *to.add_entrants();
        added.set_name(entrant.name);
        added.set_kind(convert_enum<pb::RaceState::Kind>(entrant.kind));
        added.set_member(entrant.member);
        added.set_place(entrant.place);
        fill_proto(*added.mutable_runner(), entrant.runner);
        fill_appearance(added, entrant.appearance);
    }
    to.set_log_position(from.log_position);
    to.set_send_every_ms(static_cast<std::uint32_t>(to_milliseconds(from.send_every)));
}

RaceState read_race(const pb::RaceState& from, ProtoReader& reader) {
    RaceState race{.race = from.race(),
                   .course = reader.read_course(from.course()),
                   .start = reader.read_time(from.start_ms()),
                   .log_position = from.log_position(),
                   .send_every = std::clamp(reader.read_time(from.send_every_ms()), urgent_send_interval,
                                            max_send_interval)};
    race.course.rules_version = std::max(from.rules_version(), 1U);
    reader.require_valid(sim::find_rule_set(race.course.mode, race.course.rules_version) != nullptr);
    reader.read_number(from.entrants_size(), 1, max_seats);
    for (const auto& entrant : from.entrants()) {
        race.entrants.push_back({sanitise_field(entrant.name()),
                                 reader.read_enum(entrant.kind(), EntrantKind::ghost), entrant.member(),
                                 reader.read_number(entrant.place(), 0, max_seats),
                                 read_runner(entrant.runner(), reader), read_appearance(entrant)});
    }
    return race;
}

void fill_proto(pb::LobbyState& to, const LobbyState& from) {
    to.set_code(from.code);
    to.set_kind(convert_enum<pb::LobbyKind>(from.kind));
    fill_proto(*to.mutable_settings(), from.settings);
    to.set_host(from.host);
    for (const auto& member : from.members) {
        auto& added = *to.add_members();
        added.set_id(member.id);
        added.set_name(member.name);
        fill_appearance(added, member.appearance);
        added.set_intent(convert_enum<pb::Intent>(member.intent));
        added.set_connected(member.connected);
    }
    to.set_racing(from.racing);
    if (from.countdown_at) to.set_countdown_at_ms(to_wire_milliseconds(*from.countdown_at));
    if (from.cup) fill_proto(*to.mutable_cup(), *from.cup);
}

LobbyState read_lobby(const pb::LobbyState& from, ProtoReader& reader) {
    LobbyState lobby{.code = sanitise_field(from.code()),
                     .kind = reader.read_enum(from.kind(), LobbyKind::solo),
                     .settings = reader.read_settings(from.settings()),
                     .host = from.host(),
                     .racing = from.racing()};
    if (from.has_cup()) lobby.cup = reader.read_cup_state(from.cup());
    reader.require_valid(!lobby.cup || lobby.settings.cup);
    if (from.countdown_at_ms() != 0) lobby.countdown_at = reader.read_time(from.countdown_at_ms());
    for (const auto& member : from.members()) {
        lobby.members.push_back({member.id(), sanitise_field(member.name()),
                                 reader.read_enum(member.intent(), Intent::spectate), member.connected(),
                                 read_appearance(member)});
    }
    return lobby;
}

void fill_proto(pb::LobbyList& to, const LobbyList& from) {
    for (const LobbyListing& lobby : from.lobbies) {
        auto& added = *to.add_lobbies();
        added.set_code(lobby.code);
        added.set_kind(convert_enum<pb::LobbyKind>(lobby.kind));
        fill_game(added, lobby);
        added.set_racers(lobby.racers);
        added.set_seats(lobby.seats);
        added.set_racing(lobby.racing);
    }
}

LobbyList read_list(const pb::LobbyList& from, ProtoReader& reader) {
    LobbyList list;
    for (const auto& lobby : from.lobbies()) {
        list.lobbies.push_back({sanitise_field(lobby.code()), reader.read_enum(lobby.kind(), LobbyKind::solo),
                                reader.read_mode(lobby.mode()), reader.read_difficulty(lobby.difficulty()),
                                lobby.racers(), lobby.seats(), lobby.racing()});
    }
    return list;
}

void fill_proto(pb::BoardPage& to, const BoardPage& from) {
    fill_proto(*to.mutable_query(), from.query);
    to.set_has_previous(from.has_previous);
    to.set_has_next(from.has_next);
    to.set_notice(from.notice);
    for (const auto& entry : from.entries) {
        auto& added = *to.add_entries();
        added.set_rank(entry.rank);
        added.set_name(entry.name);
        added.set_value(entry.value);
        added.set_run_id(entry.run_id);
    }
}

BoardPage read_board(const pb::BoardPage& from, ProtoReader& reader) {
    BoardPage page{.query = reader.read_query(from.query()),
                   .has_previous = from.has_previous(),
                   .has_next = from.has_next(),
                   .notice = sanitise_field(from.notice())};
    for (const auto& entry : from.entries()) {
        page.entries.push_back({reader.read_number(entry.rank(), 1, max_int), sanitise_field(entry.name()),
                                reader.read_number(entry.value(), 0, max_int),
                                sanitise_field(entry.run_id())});
    }
    return page;
}

ServerMessage read_server_message(const pb::ServerMessage& in, ProtoReader& reader) {
    using Body = pb::ServerMessage;
    switch (in.body_case()) {
        case Body::kHello: return Hello{read_versions(in.hello().versions()), in.hello().nonce()};
        case Body::kWelcome: {
            Welcome welcome{sanitise_field(in.welcome().name()),
                            in.welcome().seated(),
                            {},
                            sanitise_field(in.welcome().access_token()),
                            sanitise_field(in.welcome().site_origin())};
            for (const auto& address : in.welcome().alternatives())
                welcome.alternatives.push_back(sanitise_field(address));
            return welcome;
        }
        case Body::kRefusal: {
            const pb::Refusal& from = in.refusal();
            // An unknown reason from a later release maps to `request`, so that its text is still displayed.
            const auto reason = pb::Refusal::Reason_IsValid(from.reason())
                                    ? convert_enum<Refusal::Reason>(from.reason())
                                    : Refusal::Reason::request;
            return Refusal{reason, sanitise_field(from.text()), sanitise_field(from.suggestion())};
        }
        case Body::kJoined: {
            const pb::Joined& from = in.joined();
            reader.require_valid(
                from.client_key().size() == from.server_key().size() &&
                (from.client_key().empty() || from.client_key().size() == datagram_key_size));
            return Joined{from.member(), from.ticket(), from.client_key(), from.server_key()};
        }
        case Body::kRunSaved: {
            const pb::RunSaved& from = in.run_saved();
            return RunSaved{from.race(),
                            sanitise_field(from.run_id()),
                            sanitise_field(from.board()),
                            sanitise_field(from.unranked()),
                            reader.read_number(from.rank(), 0, max_int),
                            from.personal_best(),
                            from.has_rating() ? std::optional(from.rating()) : std::nullopt,
                            from.rating_change()};
        }
        case Body::kLobbyState: return read_lobby(in.lobby_state(), reader);
        case Body::kLobbyList: return read_list(in.lobby_list(), reader);
        case Body::kRaceState: return read_race(in.race_state(), reader);
        case Body::kChat:
            return Chat{in.chat().member(), sanitise_field(in.chat().name()),
                        sanitise_field(in.chat().text())};
        case Body::kRedirect: return Redirect{sanitise_field(in.redirect().address())};
        case Body::kBoardPage: return read_board(in.board_page(), reader);
        case Body::kReplay: return ReplayFile{in.replay()};
        case Body::kPacket: return TunnelledPacket{in.packet()};
        case Body::kStatusNotice: return StatusNotice{sanitise_field(in.status_notice())};
        case Body::BODY_NOT_SET: break;
    }
    return {};
}

}  // namespace

Bytes encode_message(const ServerMessage& message, RequestId request_id) {
    pb::ServerMessage out;
    out.set_request_id(request_id);
    std::visit(Overloaded{
                   [](std::monostate) {},
                   [&](const Hello& from) {
                       fill_proto(*out.mutable_hello()->mutable_versions(), from.versions);
                       out.mutable_hello()->set_nonce(from.nonce);
                   },
                   [&](const Welcome& from) {
                       pb::Welcome& to = *out.mutable_welcome();
                       to.set_name(from.name);
                       to.set_seated(from.seated);
                       to.set_access_token(from.access_token);
                       to.set_site_origin(from.site_origin);
                       for (const std::string& address : from.alternatives) to.add_alternatives(address);
                   },
                   [&](const Refusal& from) {
                       pb::Refusal& to = *out.mutable_refusal();
                       to.set_reason(convert_enum<pb::Refusal::Reason>(from.reason));
                       to.set_text(from.text);
                       to.set_suggestion(from.suggestion);
                   },
                   [&](const Joined& from) {
                       pb::Joined& to = *out.mutable_joined();
                       to.set_member(from.member);
                       to.set_ticket(from.ticket);
                       to.set_client_key(from.client_key);
                       to.set_server_key(from.server_key);
                   },
                   [&](const RunSaved& from) {
                       pb::RunSaved& to = *out.mutable_run_saved();
                       to.set_race(from.race);
                       to.set_run_id(from.run_id);
                       to.set_board(from.board);
                       to.set_unranked(from.unranked);
                       to.set_rank(from.rank);
                       to.set_personal_best(from.personal_best);
                       if (from.rating) to.set_rating(*from.rating);
                       to.set_rating_change(from.rating_change);
                   },
                   [&](const Chat& from) {
                       pb::Chat& to = *out.mutable_chat();
                       to.set_member(from.member);
                       to.set_name(from.name);
                       to.set_text(from.text);
                   },
                   [&](const LobbyState& from) { fill_proto(*out.mutable_lobby_state(), from); },
                   [&](const LobbyList& from) { fill_proto(*out.mutable_lobby_list(), from); },
                   [&](const RaceState& from) { fill_proto(*out.mutable_race_state(), from); },
                   [&](const Redirect& from) { out.mutable_redirect()->set_address(from.address); },
                   [&](const BoardPage& from) { fill_proto(*out.mutable_board_page(), from); },
                   [&](const ReplayFile& from) { out.set_replay(from.content); },
                   [&](const TunnelledPacket& from) { out.set_packet(from.packet); },
                   [&](const StatusNotice& from) { out.set_status_notice(from.text); },
               },
               message);
    return out.SerializeAsString();
}

std::optional<Envelope<ServerMessage>> decode_server_message(BytesView bytes) {
    pb::ServerMessage in;
    ProtoReader reader;
    if (bytes.size() > max_server_message_size || !parse_proto(in, bytes)) return std::nullopt;
    return reader.finish_reading(Envelope{read_server_message(in, reader), in.request_id()});
}

Bytes encode_announcement(const Announcement& announcement) {
    pb::Announcement out;
    out.set_port(announcement.port);
    out.set_name(announcement.name);
    return out.SerializeAsString();
}

std::optional<Announcement> decode_announcement(BytesView bytes) {
    pb::Announcement in;
    ProtoReader reader;
    if (!parse_proto(in, bytes)) return std::nullopt;
    const int port = reader.read_number(in.port(), 1, std::numeric_limits<std::uint16_t>::max());
    return reader.finish_reading(
        Announcement{static_cast<std::uint16_t>(port), parse_player_name(in.name()).value_or("A game")});
}

}  // namespace stampede::protocol
