#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/util/result.hpp"
#include "server/storage/calendar.hpp"
#include "server/transport/http.hpp"

namespace stampede::server {

/// A request's path segments and query parameters. Each getter throws an `HttpError` that names an invalid
/// parameter.
class Query {
public:
    explicit Query(std::string_view target);

    [[nodiscard]] const std::vector<std::string>& get_path() const { return path_; }
    /// Whether any of the parameters `names` has a value.
    [[nodiscard]] bool has_any(std::initializer_list<const char*> names) const;

    /// The trimmed value. An empty parameter counts as absent, since a form submits its empty fields.
    [[nodiscard]] std::optional<std::string> get_text(const std::string& name) const;
    [[nodiscard]] std::int64_t get_number(const std::string& name, std::int64_t default_value,
                                          std::int64_t min_value, std::int64_t max_value) const;
    /// The index in `choices` of the value, ignoring case; 0 if the parameter is absent.
    [[nodiscard]] std::size_t get_choice(const std::string& name,
                                         std::span<const std::string_view> choices) const;
    [[nodiscard]] std::optional<Date> get_date(const std::string& name) const;

    template <typename Value>
    [[nodiscard]] Value get_parsed(const std::string& name, Result<Value> (*parse)(std::string_view),
                                   Value default_value) const {
        const auto text = get_text(name);
        const Result<Value> value = text ? parse(*text) : default_value;
        if (!value) reject_parameter(name, value.error());
        return *value;
    }

    [[noreturn]] static void reject_parameter(const std::string& name, const std::string& reason);

private:
    std::vector<std::string> path_;
    std::map<std::string, std::string> parameters_;
};

using Parameters = std::map<std::string, std::string>;

/// Appends the percent-encoded `parameters` to `path`, omitting the empty ones.
std::string make_url(std::string_view path, const Parameters& parameters);

}  // namespace stampede::server
