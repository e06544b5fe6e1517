// The cups' route handlers.
#pragma once

#include "server/web/resources.hpp"

namespace stampede::server {

/// `context.id` is a cup's id for JSON, or that and ".csv".
HttpResponse handle_cup_export(const RequestContext& context);
HttpResponse handle_cups_export(const RequestContext& context);
HttpResponse handle_cup_page(const RequestContext& context);
HttpResponse handle_cups_page(const RequestContext& context);

/// The model of the template `cups_list`, for the front page.
json::object make_front_cups_model(const RequestContext& context);

}  // namespace stampede::server
