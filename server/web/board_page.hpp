#pragma once

#include "server/web/resources.hpp"

namespace stampede::server {

/// Renders /boards: one page of a board, with its tabs, search and paging.
HttpResponse handle_board_page(const RequestContext& context);

}  // namespace stampede::server
