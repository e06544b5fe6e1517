#include <print>

#include "client/cli/client_factory.hpp"
#include "client/core/ui/board_format.hpp"
#include "common/io/program.hpp"

namespace stampede::client {

void print_top(const ServerOptions& server, const TopOptions& options) {
    ClientFactory client_factory(server);
    const auto client = client_factory.connect_anonymously();
    const protocol::BoardQuery query{server.mode, server.difficulty, options.span, options.bots};
    client->get_session().send_request(query);

    Session::Inbox& inbox = client->get_session().get_inbox();
    for (const Time deadline = get_steady_time() + 20s; !inbox.board;
         client_factory.get_transport().run_for(2ms)) {
        client_factory.update_client(*client, get_steady_time());
        if (!inbox.notices.empty()) throw std::runtime_error(inbox.notices.front());
        if (get_steady_time() > deadline) throw std::runtime_error("the server did not answer; try again");
    }

    std::println("{}", format_board_title(query));
    if (inbox.board->entries.empty()) std::println("Nobody is on this board yet.");
    for (const protocol::BoardPage::Entry& entry : inbox.board->entries) {
        const std::string padding(
            static_cast<std::size_t>(std::max(max_name_length - get_display_width(entry.name), 0)), ' ');
        std::println("{:>4}  {}{}  {:>9}  {}", entry.rank, entry.name, padding,
                     format_board_result(entry, query), entry.run_id);
    }
}

}  // namespace stampede::client
