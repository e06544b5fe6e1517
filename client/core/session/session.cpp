#include "client/core/session/session.hpp"

#include "common/protocol/login.hpp"
#include "common/util/address.hpp"
#include "common/util/assert.hpp"
#include "common/util/overloaded.hpp"

namespace stampede::client {
namespace {

constexpr std::size_t max_deferred_requests = 16;
constexpr std::size_t max_notices = 8;

/// Whether a seat in `lobby` satisfies the lobby request `destination`.
bool matches_destination(const protocol::LobbyState& lobby, const protocol::ClientMessage& destination) {
    using protocol::LobbyKind;
    const auto matches_game = [&lobby](LobbyKind kind, const auto& game) {
        return lobby.kind == kind && lobby.settings.mode == game.mode &&
               lobby.settings.difficulty == game.difficulty;
    };
    return std::visit(
        Overloaded{
            [&](const protocol::JoinLobby& join) { return parse_lobby_code(join.code) == lobby.code; },
            // An address without a code also sends this, so only a quick lobby of another game is rejected.
            [&](const protocol::QuickRace& quick) {
                return lobby.kind != LobbyKind::quick || matches_game(lobby.kind, quick);
            },
            [&](const protocol::CreateLobby& create) {
                return matches_game(LobbyKind::custom, create.settings);
            },
            [&](const protocol::SoloRace& solo) {
                return lobby.racing && (solo.ghost.empty() ? matches_game(LobbyKind::solo, solo)
                                                           : lobby.kind == LobbyKind::solo);
            },
            [](const auto&) { return false; },
        },
        destination);
}

/// A `reply_id` of 0 is an unsolicited message, or comes from a server that does not repeat request ids.
bool is_superseded(protocol::RequestId reply_id, protocol::RequestId latest_request_id) {
    return reply_id != 0 && reply_id < latest_request_id;
}

}  // namespace

Session::Session(Credentials credentials, KeySource key_source, protocol::DatagramCipherFactory make_cipher)
    : credentials_(std::move(credentials)),
      key_source_(std::move(key_source)),
      make_cipher_(std::move(make_cipher)) {
    STAMPEDE_ASSERT(credentials_.signer != nullptr);
}

void Session::handle_open(std::string server_identity) {
    connection_state_ = LoggingIn{std::move(server_identity)};
}

void Session::handle_close() {
    if (!std::holds_alternative<Refused>(connection_state_)) connection_state_ = Disconnected{};
    outgoing_.messages.clear();
}

void Session::handle_message(BytesView bytes, Time now) {
    // Ticks that elapsed while the process was stalled are predicted before the server's state is applied.
    if (auto* membership = find_membership()) membership->play_due_ticks(key_source_, now);
    auto envelope = protocol::decode_server_message(bytes);
    if (!envelope) {
        connection_state_ = Refused{{protocol::Refusal::Reason::incompatible,
                                     "The server sent something that this game cannot read."}};
        return;
    }
    const protocol::RequestId request_id = envelope->request_id;
    std::visit(Overloaded{
                   [](std::monostate) {},
                   [&](const protocol::Hello& hello) { handle_hello(hello); },
                   [&](const protocol::Welcome& welcome) { handle_welcome(welcome); },
                   [&](protocol::Refusal& refusal) { handle_refusal(std::move(refusal), request_id); },
                   [&](const protocol::Joined& joined) { handle_joined(joined, request_id); },
                   [&](protocol::Redirect& redirect) { handle_redirect(std::move(redirect), request_id); },
                   [&](protocol::LobbyState& lobby) { handle_lobby_state(std::move(lobby)); },
                   [&](protocol::RunSaved& saved_run) { handle_run_saved(std::move(saved_run)); },
                   [&](protocol::Chat& chat) { handle_chat(std::move(chat)); },
                   [&](protocol::StatusNotice& notice) { status_notice_ = std::move(notice.text); },
                   // ListLobbies has no parameters, so a reply to any one of them answers the latest.
                   [&](protocol::LobbyList& list) { inbox_.lobbies = std::move(list); },
                   [&](protocol::BoardPage& page) {
                       if (!is_superseded(request_id, board_request_id_)) inbox_.board = std::move(page);
                   },
                   [&](protocol::ReplayFile& file) {
                       if (!is_superseded(request_id, replay_request_id_)) inbox_.replay = std::move(file);
                   },
                   [&](protocol::RaceState& state) {
                       if (auto* membership = find_membership())
                           membership->handle_race_state(std::move(state));
                   },
                   [&](const protocol::TunnelledPacket& tunnelled) {
                       if (auto* membership = find_membership())
                           membership->handle_tunnelled_packet(tunnelled.packet, now);
                   },
               },
               envelope->message);
}

void Session::handle_hello(const protocol::Hello& hello) {
    const auto* login = std::get_if<LoggingIn>(&connection_state_);
    if (login == nullptr) return;
    if (auto reason = protocol::find_incompatibility({}, hello.versions)) {
        connection_state_ = Refused{{protocol::Refusal::Reason::incompatible, std::move(*reason)}};
        return;
    }
    outgoing_.messages.push_back(protocol::encode_message(make_login(hello.nonce, login->server_identity)));
}

protocol::Login Session::make_login(BytesView nonce, const std::string& server_identity) const {
    const protocol::Signer& signer = *credentials_.signer;
    const RaceLink* link = get_link();
    return {.key = signer.get_public_key(),
            .server = server_identity,
            .signature = signer.sign(protocol::make_login_statement(nonce, server_identity)),
            .name = credentials_.name,
            .bot = credentials_.is_bot,
            .password = credentials_.password,
            .ticket = link != nullptr ? link->get_ticket() : 0,
            .access_token = credentials_.access_token,
            .name_is_generated = credentials_.name_is_generated,
            .appearance = credentials_.appearance};
}

std::optional<Bytes> Session::handle_backup_message(BytesView bytes, const std::string& server_identity,
                                                    Time now) {
    const auto envelope = protocol::decode_server_message(bytes);
    auto* membership = find_membership();
    if (!envelope || membership == nullptr) return std::nullopt;
    if (const auto* hello = std::get_if<protocol::Hello>(&envelope->message)) {
        protocol::Login login = make_login(hello->nonce, server_identity);
        login.is_backup = true;
        return protocol::encode_message(login);
    }
    if (const auto* tunnelled = std::get_if<protocol::TunnelledPacket>(&envelope->message)) {
        membership->play_due_ticks(key_source_, now);
        membership->handle_tunnelled_packet(tunnelled->packet, now);
    }
    return std::nullopt;
}

void Session::handle_welcome(const protocol::Welcome& welcome) {
    if (!std::holds_alternative<LoggingIn>(connection_state_)) return;
    connection_state_ = LoggedIn{};
    ++login_count_;
    credentials_.name = welcome.name;
    if (!welcome.access_token.empty()) credentials_.access_token = welcome.access_token;
    status_notice_.clear();
    alternative_servers_ = welcome.alternatives;
    site_origin_ = welcome.site_origin;
    restore_membership(welcome.seated);
    outgoing_.messages.append_range(std::exchange(deferred_requests_, {}));
}

void Session::restore_membership(bool has_seat) {
    if (protocol::ClientMessage* pending = find_pending_destination()) {
        protocol::ClientMessage destination = std::move(*pending);
        if (has_seat && !has_joined_before_) {
            set_membership_state(AwaitingRetainedSeat{std::move(destination)});
        } else {
            send_lobby_request(destination);
            set_membership_state(Joining{std::move(destination)});
        }
    } else if (find_membership() == nullptr) {
        if (has_seat) send_request(protocol::Leave{});
    } else if (!has_seat) {
        auto destination = make_rejoin_request();
        if (!destination || std::holds_alternative<protocol::SoloRace>(*destination))
            return set_membership_state(
                JoinFailed{"The connection was down for too long, and your seat is gone."});
        send_lobby_request(*destination);
        set_membership_state(Joining{std::move(*destination)});
        inbox_.notices.emplace_back("You were away for too long, so you have a new seat.");
    }
}

std::optional<protocol::ClientMessage> Session::make_rejoin_request() const {
    const auto* member = get_local_member();
    if (member == nullptr) return std::nullopt;
    const protocol::LobbyState& lobby = *get_lobby();
    const protocol::LobbySettings& settings = lobby.settings;
    if (lobby.kind == protocol::LobbyKind::quick)
        return protocol::QuickRace{settings.mode, settings.difficulty};
    if (lobby.kind != protocol::LobbyKind::solo)
        return protocol::JoinLobby{lobby.code, member->intent == protocol::Intent::spectate};
    if (!lobby.racing) return std::nullopt;
    return protocol::SoloRace{settings.mode, settings.difficulty};
}

void Session::handle_refusal(protocol::Refusal refusal, protocol::RequestId request_id) {
    if (refusal.ends_connection()) {
        connection_state_ = Refused{std::move(refusal)};
    } else if (request_id != 0 && request_id == replay_request_id_) {
        inbox_.replay = make_error(std::move(refusal.text));
    } else if (refusal.reason == protocol::Refusal::Reason::no_lobby) {
        if (!is_superseded(request_id, lobby_request_id_))
            set_membership_state(JoinFailed{std::move(refusal.text)});
    } else if (inbox_.notices.size() < max_notices) {
        inbox_.notices.push_back(std::move(refusal.text));
    }
}

void Session::handle_joined(const protocol::Joined& joined, protocol::RequestId request_id) {
    if (find_pending_destination() == nullptr && find_membership() == nullptr) return;
    // A Joined without keys confirms the ticket of the login, so the existing membership continues.
    if (joined.client_key.empty() || is_superseded(request_id, lobby_request_id_)) return;
    has_joined_before_ = true;
    InLobby in_lobby{LobbyMembership(joined, make_cipher_)};
    if (auto* retained = std::get_if<AwaitingRetainedSeat>(&membership_state_)) {
        if (retained->saved_run) in_lobby.membership.handle_run_saved(std::move(*retained->saved_run));
        in_lobby.unchecked_destination = std::move(retained->destination);
    } else if (auto* previous = std::get_if<InLobby>(&membership_state_)) {
        in_lobby.unchecked_destination = std::move(previous->unchecked_destination);
    }
    set_membership_state(std::move(in_lobby));
}

void Session::handle_redirect(protocol::Redirect redirect, protocol::RequestId request_id) {
    protocol::ClientMessage* destination = find_pending_destination();
    if (destination == nullptr || is_superseded(request_id, lobby_request_id_)) return;
    if (auto* quick = std::get_if<protocol::QuickRace>(destination)) quick->redirected = true;
    redirect_ = std::move(redirect.address);
    if (const auto* join = std::get_if<protocol::JoinLobby>(destination)) *redirect_ += "/" + join->code;
}

void Session::handle_lobby_state(protocol::LobbyState lobby) {
    auto* in_lobby = std::get_if<InLobby>(&membership_state_);
    if (in_lobby == nullptr) return;
    auto destination = std::exchange(in_lobby->unchecked_destination, std::nullopt);
    if (destination && !matches_destination(lobby, *destination)) {
        request_lobby(std::move(*destination));
    } else {
        in_lobby->membership.handle_lobby_state(std::move(lobby));
    }
}

void Session::handle_run_saved(protocol::RunSaved saved_run) {
    if (auto* membership = find_membership()) {
        membership->handle_run_saved(std::move(saved_run));
    } else if (auto* retained = std::get_if<AwaitingRetainedSeat>(&membership_state_)) {
        retained->saved_run = std::move(saved_run);
    }
}

void Session::handle_chat(protocol::Chat chat) {
    if (inbox_.chat.size() == max_chat_history) inbox_.chat.pop_front();
    inbox_.chat.push_back(std::move(chat));
}

void Session::handle_datagram(BytesView bytes, Time now) {
    if (auto* membership = find_membership()) {
        membership->play_due_ticks(key_source_, now);
        membership->handle_datagram(bytes, now);
    }
}

void Session::advance_to(Time now) {
    if (auto* membership = find_membership()) {
        membership->play_due_ticks(key_source_, now);
        membership->send_packet_if_due(is_online(), now, outgoing_);
    }
}

void Session::request_lobby(protocol::ClientMessage destination) {
    deferred_requests_.clear();
    if (is_online()) send_lobby_request(destination);
    set_membership_state(Joining{std::move(destination)});
}

void Session::leave_lobby() {
    set_membership_state(NoLobby{});
    if (is_online()) send_request(protocol::Leave{});
}

void Session::send_lobby_request(const protocol::ClientMessage& destination) {
    STAMPEDE_ASSERT(is_online());
    lobby_request_id_ = ++last_request_id_;
    outgoing_.messages.push_back(protocol::encode_message(destination, lobby_request_id_));
}

void Session::send_request(const protocol::ClientMessage& message) {
    if (!is_online() && deferred_requests_.size() >= max_deferred_requests) return;
    const protocol::RequestId request_id = ++last_request_id_;
    if (std::holds_alternative<protocol::ReplayQuery>(message)) {
        replay_request_id_ = request_id;
        inbox_.replay.reset();
    } else if (const auto* query = std::get_if<protocol::BoardQuery>(&message)) {
        if (std::exchange(board_query_, *query) != *query) board_request_id_ = request_id;
    }
    (is_online() ? outgoing_.messages : deferred_requests_)
        .push_back(protocol::encode_message(message, request_id));
}

void Session::set_membership_state(MembershipState state) {
    membership_state_ = std::move(state);
    inbox_.chat.clear();
}

protocol::ClientMessage* Session::find_pending_destination() {
    if (auto* joining = std::get_if<Joining>(&membership_state_)) return &joining->destination;
    if (auto* retained = std::get_if<AwaitingRetainedSeat>(&membership_state_)) return &retained->destination;
    auto* in_lobby = std::get_if<InLobby>(&membership_state_);
    return in_lobby != nullptr && in_lobby->unchecked_destination ? &*in_lobby->unchecked_destination
                                                                  : nullptr;
}

LobbyMembership* Session::find_membership() {
    auto* in_lobby = std::get_if<InLobby>(&membership_state_);
    return in_lobby != nullptr ? &in_lobby->membership : nullptr;
}

const LobbyMembership* Session::find_membership() const {
    const auto* in_lobby = std::get_if<InLobby>(&membership_state_);
    return in_lobby != nullptr ? &in_lobby->membership : nullptr;
}

std::optional<protocol::Refusal> Session::get_refusal() const {
    const auto* refused = std::get_if<Refused>(&connection_state_);
    return refused != nullptr ? std::optional(refused->refusal) : std::nullopt;
}

std::optional<std::string> Session::get_join_error() const {
    const auto* failed = std::get_if<JoinFailed>(&membership_state_);
    return failed != nullptr ? std::optional(failed->reason) : std::nullopt;
}

const std::optional<protocol::LobbyState>& Session::get_lobby() const {
    static const std::optional<protocol::LobbyState> no_lobby;
    const auto* membership = find_membership();
    return membership != nullptr ? membership->get_lobby() : no_lobby;
}

const protocol::LobbyState::Member* Session::get_local_member() const {
    const auto* membership = find_membership();
    return membership != nullptr ? membership->find_local_member() : nullptr;
}

const std::shared_ptr<RaceReplica>& Session::get_race() const {
    static const std::shared_ptr<RaceReplica> no_race;
    const auto* membership = find_membership();
    return membership != nullptr ? membership->get_race() : no_race;
}

const std::optional<protocol::RunSaved>& Session::get_saved_run() const {
    static const std::optional<protocol::RunSaved> no_saved_run;
    const auto* membership = find_membership();
    return membership != nullptr ? membership->get_saved_run() : no_saved_run;
}

const RaceLink* Session::get_link() const {
    const auto* membership = find_membership();
    return membership != nullptr ? &membership->get_link() : nullptr;
}

std::optional<Time> Session::get_server_time(Time now) const {
    const auto* membership = find_membership();
    return membership != nullptr ? membership->get_server_time(now) : std::nullopt;
}

}  // namespace stampede::client
