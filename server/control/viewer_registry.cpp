#include "server/control/viewer_registry.hpp"

#include <format>
#include <utility>

#include "common/util/address.hpp"
#include "common/util/assert.hpp"

namespace stampede::server {
namespace {

/// Shorter than a public key, so that no player can have it.
PlayerKey make_viewer_key(ConnectionId id) {
    return std::format("viewer {}", id);
}

}  // namespace

bool ViewerRegistry::add_viewer(const ClientRequest& request, std::string_view code, Time now) {
    const auto refuse = [&request](std::string text) {
        request.send_reply(protocol::Refusal{protocol::Refusal::Reason::no_lobby, std::move(text)});
        return false;
    };
    const auto parsed_code = parse_lobby_code(code);
    if (!parsed_code) return refuse(parsed_code.error());
    if (router_.is_overloaded()) return refuse(LobbyRouter::overload_message);
    if (!directory_.is_public(*parsed_code) && !wrong_code_limit_.has_capacity(request.address, now))
        return refuse("Too many wrong codes from your address. Wait a minute.");
    const auto lobby = directory_.find_by_code(*parsed_code);
    if (!lobby) {
        if (const FleetLobby* remote = directory_.find_remote_by_code(*parsed_code)) {
            request.send_reply(protocol::Redirect{remote->server});
            return false;
        }
        wrong_code_limit_.charge(request.address, now);
        return refuse(std::format("There is no lobby {} here.", *parsed_code));
    }
    LobbyDirectory::Entry& entry = directory_.at(*lobby);
    if (entry.viewer_count >= max_viewers_per_lobby)
        return refuse(std::format("That lobby has all the {} viewers it allows.", max_viewers_per_lobby));

    const ConnectionId id = request.connection->get_id();
    const bool is_new = viewers_.try_emplace(id, request.connection, *lobby).second;
    STAMPEDE_ASSERT(is_new);
    ++entry.viewer_count;
    request.connection->set_route({*lobby, entry.shard_index});
    router_.send_command({*lobby, command::Enter{.player = {.key = make_viewer_key(id)},
                                                 .connection = request.connection,
                                                 .request_id = request.id,
                                                 .spectate = true}});
    return true;
}

void ViewerRegistry::remove_viewer(ConnectionId id) {
    const auto removed = viewers_.extract(id);
    if (!removed) return;
    const auto& [connection, lobby] = removed.mapped();
    connection->set_route({});
    router_.send_command({lobby, command::Request{make_viewer_key(id), protocol::Leave{}}});
    --directory_.at(lobby).viewer_count;
    router_.close_if_unused(lobby);
}

}  // namespace stampede::server
