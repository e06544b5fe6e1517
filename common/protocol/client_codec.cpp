// Encodes and decodes ClientMessage.
#include "common/protocol/proto_conversion.hpp"
#include "common/util/overloaded.hpp"

namespace stampede::protocol {

Bytes encode_message(const ClientMessage& message, RequestId request_id) {
    pb::ClientMessage out;
    out.set_request_id(request_id);
    std::visit(Overloaded{
                   [](std::monostate) {},
                   [&](const Login& from) {
                       pb::Login& to = *out.mutable_login();
                       fill_proto(*to.mutable_versions(), from.versions);
                       to.set_key(from.key);
                       to.set_server(from.server);
                       to.set_signature(from.signature);
                       to.set_name(from.name);
                       to.set_bot(from.bot);
                       to.set_password(from.password);
                       to.set_ticket(from.ticket);
                       to.set_access_token(from.access_token);
                       to.set_name_is_generated(from.name_is_generated);
                       fill_appearance(to, from.appearance);
                       to.set_is_backup(from.is_backup);
                   },
                   [&](const QuickRace& from) {
                       fill_game(*out.mutable_quick_race(), from);
                       out.mutable_quick_race()->set_redirected(from.redirected);
                   },
                   [&](const CreateLobby& from) {
                       fill_proto(*out.mutable_create_lobby()->mutable_settings(), from.settings);
                       out.mutable_create_lobby()->set_spectate(from.spectate);
                   },
                   [&](const JoinLobby& from) {
                       out.mutable_join_lobby()->set_code(from.code);
                       out.mutable_join_lobby()->set_spectate(from.spectate);
                   },
                   [&](const SoloRace& from) {
                       pb::SoloRace& to = *out.mutable_solo_race();
                       fill_game(to, from);
                       to.set_daily(from.daily);
                       to.set_ghost(from.ghost);
                       if (from.seed) to.set_seed(*from.seed);
                   },
                   [&](Leave) { out.mutable_leave(); },
                   [&](ListLobbies) { out.mutable_list_lobbies(); },
                   [&](Intent intent) { out.set_intent(convert_enum<pb::Intent>(intent)); },
                   [&](const Configure& from) { fill_proto(*out.mutable_configure(), from.settings); },
                   [&](Kick from) { out.set_kick(from.member); },
                   [&](const SendChat& from) { out.set_say(from.text); },
                   [&](const BoardQuery& from) { fill_proto(*out.mutable_board_query(), from); },
                   [&](const ReplayQuery& from) { out.set_replay_query(from.run_id); },
                   [&](const TunnelledPacket& from) { out.set_packet(from.packet); },
                   [&](const CupCommand& from) { fill_proto(*out.mutable_cup_command(), from); },
               },
               message);
    return out.SerializeAsString();
}

namespace {

ClientMessage read_client_message(const pb::ClientMessage& in, ProtoReader& reader) {
    using Body = pb::ClientMessage;
    switch (in.body_case()) {
        case Body::kLogin: {
            const pb::Login& from = in.login();
            return Login{read_versions(from.versions()),
                         from.key(),
                         from.server(),
                         from.signature(),
                         from.name(),
                         from.bot(),
                         from.password(),
                         from.ticket(),
                         from.access_token(),
                         from.name_is_generated(),
                         read_appearance(from),
                         from.is_backup()};
        }
        case Body::kQuickRace: {
            const pb::QuickRace& from = in.quick_race();
            return QuickRace{reader.read_mode(from.mode()), reader.read_difficulty(from.difficulty()),
                             from.redirected()};
        }
        case Body::kSoloRace: {
            const pb::SoloRace& from = in.solo_race();
            return SoloRace{reader.read_mode(from.mode()), reader.read_difficulty(from.difficulty()),
                            from.daily(), from.ghost(),
                            from.has_seed() ? std::optional(from.seed()) : std::nullopt};
        }
        case Body::kCreateLobby:
            return CreateLobby{reader.read_settings(in.create_lobby().settings()),
                               in.create_lobby().spectate()};
        case Body::kJoinLobby: return JoinLobby{in.join_lobby().code(), in.join_lobby().spectate()};
        case Body::kLeave: return Leave{};
        case Body::kListLobbies: return ListLobbies{};
        case Body::kIntent: return reader.read_enum(in.intent(), Intent::spectate);
        case Body::kConfigure: return Configure{reader.read_settings(in.configure())};
        case Body::kKick: return Kick{in.kick()};
        case Body::kSay: return SendChat{in.say()};
        case Body::kBoardQuery: return reader.read_query(in.board_query());
        case Body::kReplayQuery: return ReplayQuery{in.replay_query()};
        case Body::kPacket: return TunnelledPacket{in.packet()};
        case Body::kCupCommand: return reader.read_cup_command(in.cup_command());
        case Body::BODY_NOT_SET: break;
    }
    return {};
}

}  // namespace

std::optional<Envelope<ClientMessage>> decode_client_message(BytesView bytes) {
    pb::ClientMessage in;
    ProtoReader reader;
    if (bytes.size() > max_client_message_size || !parse_proto(in, bytes)) return std::nullopt;
    return reader.finish_reading(Envelope{read_client_message(in, reader), in.request_id()});
}

}  // namespace stampede::protocol
