#include "server/control/queries.hpp"

namespace stampede::server {

bool answer_query(const ClientRequest& request, const LobbyDirectory& directory, PlayerStore& store) {
    if (std::holds_alternative<protocol::ListLobbies>(request.message)) {
        request.send_reply(directory.list_public_lobbies());
    } else if (const auto* board_query = std::get_if<protocol::BoardQuery>(&request.message)) {
        const PlayerKey key = request.player != nullptr ? request.player->identity.key : PlayerKey();
        store.read_board(*board_query, key, [request](const Result<protocol::BoardPage>& page) {
            request.send_reply(page ? protocol::ServerMessage(*page)
                                    : protocol::Refusal{.text = page.error()});
        });
    } else if (const auto* replay_query = std::get_if<protocol::ReplayQuery>(&request.message)) {
        store.read_run(replay_query->run_id, [request](const Result<PlayerStore::StoredReplay>& run) {
            request.send_reply(run ? protocol::ServerMessage(protocol::ReplayFile{run->replay})
                                   : protocol::Refusal{.text = run.error()});
        });
    } else {
        return false;
    }
    return true;
}

}  // namespace stampede::server
