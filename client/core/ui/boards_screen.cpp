
#include <format>
#include <utility>

#include "client/core/ui/board_format.hpp"
#include "client/core/ui/online_screen.hpp"
#include "client/core/ui/screens.hpp"
#include "common/util/text.hpp"

namespace stampede::client {
namespace {

/// Keeps auto-repeat on a choice below the server's request rate limit.
constexpr Time min_request_interval = 120ms;
constexpr Time request_timeout = 3s;

const char* describe_empty_page(const protocol::BoardPage& page) {
    if (page.has_previous) return "This page is past the end of the list.";
    if (!page.query.search.empty()) return "Nobody on this board has a name like that.";
    return page.query.around_me ? "You are not on this board yet." : "Nobody is on this board yet.";
}

class BoardsScreen : public OnlineScreen {
public:
    explicit BoardsScreen(ScreenContext& context)
        : OnlineScreen(context), query_{context.get_online_mode(), context.get_settings().difficulty} {}

private:
    void start_session(Session& session) override {
        session.get_inbox().board.reset();
        requested_query_.reset();
    }

    void update_session(Session& session) override {
        query_.search = trim_whitespace(search_input_);
        // Any other change starts from the first page again.
        protocol::BoardQuery unpaged_query = query_;
        unpaged_query.page = 0;
        if (std::exchange(unpaged_query_, unpaged_query) != unpaged_query) query_.page = 0;

        const auto& page = session.get_inbox().board;
        if (!session.is_online() || (page && page->query == query_)) return;
        if (get_context().now - requested_at_ <
            (requested_query_ == query_ ? request_timeout : min_request_interval))
            return;
        session.send_request(query_);
        requested_query_ = query_;
        requested_at_ = get_context().now;
    }

    std::optional<Menu> make_session_menu(Session& session) override {
        if (!session.is_online()) return make_connecting_menu();
        Menu menu{.title = "Leaderboards · " + get_context().connection.get_site_url(),
                  .items = {make_choice("Board", span_titles.at(std::to_underlying(query_.span)),
                                        [this](int step) {
                                            query_.span = cycle_value(query_.span, step, span_names.size());
                                        }),
                            make_choice("Show", query_.around_me ? "around me" : "the top",
                                        [this](int /*step*/) { query_.around_me = !query_.around_me; })}};
        if (query_.span != protocol::BoardQuery::Span::rating) {
            menu.items.push_back(make_mode_choice(query_.mode));
            menu.items.push_back(make_difficulty_choice(query_.difficulty));
            menu.items.push_back(make_choice("Players", query_.bots ? "bots" : "people",
                                             [this](int /*step*/) { query_.bots = !query_.bots; }));
        }
        menu.items.push_back(
            make_text_field("Find", search_input_, max_name_length, [this] { ++selected_index; }));
        // The previous page is displayed until the next arrives, so that the layout is stable.
        if (const auto& page = session.get_inbox().board) add_entries(menu, *page);
        menu.items.push_back(make_back_button());
        return menu;
    }

    void add_entries(Menu& menu, const protocol::BoardPage& page) {
        if (!page.notice.empty()) {
            menu.footer = wrap_text(page.notice, menu.width);
        } else if (page.entries.empty()) {
            menu.footer = {describe_empty_page(page)};
        }
        if (page.has_previous || page.has_next) {
            const std::string ranks = page.entries.empty()
                                          ? "past the end"
                                          : std::format("from {}", format_ordinal(page.entries.front().rank));
            menu.items.push_back(make_choice("Page", ranks,
                                             [this, query = page.query, has_previous = page.has_previous,
                                              has_next = page.has_next](int step) {
                                                 if (query == query_ && (step < 0 ? has_previous : has_next))
                                                     query_.page += step < 0 ? -1 : 1;
                                             }));
        }
        for (const protocol::BoardPage::Entry& entry : page.entries) {
            const auto open_run = [this, entry] {
                if (!entry.run_id.empty())
                    open_screen(make_run_screen(get_context(), entry.run_id, entry.name));
            };
            menu.items.push_back(make_button(std::format("{:>4}  {}", entry.rank, entry.name), open_run,
                                             format_board_result(entry, page.query)));
        }
    }

    protocol::BoardQuery query_;
    /// `query_` at the last update, without its page.
    protocol::BoardQuery unpaged_query_;
    std::string search_input_;
    std::optional<protocol::BoardQuery> requested_query_;
    Time requested_at_{};
};

}  // namespace

std::shared_ptr<Screen> make_boards_screen(ScreenContext& context) {
    return std::make_shared<BoardsScreen>(context);
}

}  // namespace stampede::client
