#pragma once

#include <string>

#include <boost/json/object.hpp>

#include "server/transport/http.hpp"

namespace stampede::server {

/// Renders templates/`name`.html inside templates/layout.html. Every value is HTML-escaped. A null is false,
/// and each non-empty array X also sets `has_X`.
HttpResponse render_page(const std::string& name, const std::string& title, const boost::json::object& model);

/// Renders the template `name` as a whole document, without the site's layout.
HttpResponse render_document(const std::string& name, const boost::json::object& model);

}  // namespace stampede::server
