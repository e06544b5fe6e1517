#include "server/web/query.hpp"

#include <algorithm>
#include <chrono>
#include <format>

#include <boost/url/encode.hpp>
#include <boost/url/grammar/hexdig_chars.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/pchars.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "common/util/text.hpp"
#include "server/storage/calendar.hpp"

namespace stampede::server {
namespace {

/// Browsers send characters such as | and [ as they are, and a % that starts no escape, but RFC 3986 allows
/// neither.
std::string escape_invalid_characters(std::string_view target) {
    constexpr auto allowed_characters = boost::urls::pchars + '/' + '?';
    std::string escaped;
    for (; !target.empty(); target.remove_prefix(1)) {
        const bool starts_escape = target.size() >= 3 && target[0] == '%' &&
                                   boost::urls::grammar::hexdig_chars(target[1]) &&
                                   boost::urls::grammar::hexdig_chars(target[2]);
        if (starts_escape || allowed_characters(target[0])) {
            escaped += target[0];
        } else {
            escaped += std::format("%{:02X}", static_cast<unsigned char>(target[0]));
        }
    }
    return escaped;
}

}  // namespace

Query::Query(std::string_view target) {
    const std::string escaped_target = escape_invalid_characters(target);
    const auto url = boost::urls::parse_origin_form(escaped_target);
    if (!url) throw HttpError(400, "The address is not a valid URL path.");
    for (const std::string& segment : url->segments()) {
        if (!segment.empty()) path_.push_back(sanitise_text(segment));
    }
    boost::urls::encoding_opts form_encoding;
    form_encoding.space_as_plus = true;
    for (const auto& parameter : url->encoded_params()) {
        parameters_[parameter.key.decode(form_encoding)] = parameter.value.decode(form_encoding);
    }
}

bool Query::has_any(std::initializer_list<const char*> names) const {
    return std::ranges::any_of(names, [this](const char* name) { return get_text(name).has_value(); });
}

void Query::reject_parameter(const std::string& name, const std::string& reason) {
    throw HttpError(400, std::format("Bad {}: {}.", name, reason), name);
}

std::optional<std::string> Query::get_text(const std::string& name) const {
    constexpr std::size_t max_value_size = 200;
    const auto found = parameters_.find(name);
    const std::string_view value = found == parameters_.end() ? "" : trim_whitespace(found->second);
    if (value.empty()) return std::nullopt;
    if (value.size() > max_value_size || !is_sanitised(value)) {
        reject_parameter(name,
                         std::format("it must be plain UTF-8 text of at most {} bytes", max_value_size));
    }
    return std::string(value);
}

std::int64_t Query::get_number(const std::string& name, std::int64_t default_value, std::int64_t min_value,
                               std::int64_t max_value) const {
    const auto text = get_text(name);
    if (!text) return default_value;
    const auto value = parse_number<std::int64_t>(*text);
    if (!value || *value < min_value || *value > max_value) {
        reject_parameter(
            name, std::format("'{}' is not a whole number from {} to {}", *text, min_value, max_value));
    }
    return *value;
}

std::size_t Query::get_choice(const std::string& name, std::span<const std::string_view> choices) const {
    const auto text = get_text(name);
    if (!text) return 0;
    const auto found = std::ranges::find(choices, fold_case(*text));
    if (found == choices.end())
        reject_parameter(name, std::format("'{}' is not one of {}", *text, join_text(choices, ", ")));
    return static_cast<std::size_t>(found - choices.begin());
}

std::optional<Date> Query::get_date(const std::string& name) const {
    constexpr Date min_date = std::chrono::year(1970) / 1 / 1;
    constexpr Date max_date = std::chrono::year(9998) / 12 / 31;
    const auto text = get_text(name);
    if (!text) return std::nullopt;
    const auto date = parse_date(*text);
    if (!date || *date < min_date || *date > max_date)
        reject_parameter(name, std::format("'{}' is not a date written YYYY-MM-DD", *text));
    return date;
}

std::string make_url(std::string_view path, const Parameters& parameters) {
    std::string url(path);
    for (const auto& [name, value] : parameters) {
        if (value.empty()) continue;
        url += std::format("{}{}={}", url.size() == path.size() ? '?' : '&', name,
                           boost::urls::encode(value, boost::urls::unreserved_chars));
    }
    return url;
}

}  // namespace stampede::server
