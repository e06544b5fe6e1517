#include "server/web/templates.hpp"

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <kainjow/mustache.hpp>

#include "common/util/assert.hpp"
#include "server/web/embedded.hpp"

namespace stampede::server {
namespace {

namespace mustache = kainjow::mustache;

mustache::data to_mustache_data(const boost::json::value& value) {
    if (const auto* fields = value.if_object()) {
        mustache::data object;
        for (const auto& field : *fields) {
            const std::string key(field.key());
            object.set(key, to_mustache_data(field.value()));
            if (const auto* items = field.value().if_array()) object.set("has_" + key, !items->empty());
        }
        return object;
    }
    if (const auto* items = value.if_array()) {
        mustache::data list(mustache::data::type::list);
        for (const auto& item : *items) list.push_back(to_mustache_data(item));
        return list;
    }
    if (value.is_string()) return std::string(value.get_string());
    if (value.is_number()) return boost::json::serialize(value);
    return value.is_bool() && value.get_bool();
}

std::string get_template_text(const std::string& name) {
    return std::string(get_embedded_files().at("templates/" + name + ".html"));
}

HttpResponse render_template(const std::string& name, const mustache::data& data) {
    mustache::mustache document(get_template_text(name));
    std::string page = document.render(data);
    STAMPEDE_ASSERT(document.is_valid());
    return {.content_type = "text/html; charset=utf-8", .body = std::move(page)};
}

}  // namespace

HttpResponse render_document(const std::string& name, const boost::json::object& model) {
    return render_template(name, to_mustache_data(model));
}

HttpResponse render_page(const std::string& name, const std::string& title,
                         const boost::json::object& model) {
    mustache::data data = to_mustache_data(model);
    data.set("page_title", title);
    const auto add_partial = [&data](const char* key, const std::string& file) {
        data.set(key, mustache::partial([file] { return get_template_text(file); }));
    };
    add_partial("content", name);
    for (const char* table_name :
         {"entries_table", "runs_table", "lobbies_table", "best_row", "cups_list", "player_cups"})
        add_partial(table_name, table_name);
    return render_template("layout", data);
}

}  // namespace stampede::server
