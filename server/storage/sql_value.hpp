#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "common/util/bytes.hpp"
#include "server/storage/calendar.hpp"

namespace stampede::server::sql {

struct Blob {
    Bytes bytes;
};

/// The types that are stored as an SQL integer, including `bool`.
template <typename Type>
concept IntegerLike = std::is_integral_v<Type> || std::is_enum_v<Type>;

/// A statement's parameter, or one column of a result row. The default is NULL.
class Value {
public:
    using Content = std::variant<std::monostate, std::int64_t, double, std::string, Blob>;

    Value() = default;
    // These convert implicitly, so that parameters can be written as a braced list.
    // NOLINTBEGIN(google-explicit-constructor)
    Value(IntegerLike auto number) : content_(static_cast<std::int64_t>(number)) {}
    Value(double number) : content_(number) {}
    Value(std::string text) : content_(std::move(text)) {}
    Value(const char* text) : content_(std::string(text)) {}
    Value(Blob blob) : content_(std::move(blob)) {}
    Value(Timestamp timestamp) : Value(timestamp.time_since_epoch().count()) {}
    Value(Date date) : Value(format_date(date)) {}
    // NOLINTEND(google-explicit-constructor)

    [[nodiscard]] const Content& get_content() const { return content_; }
    [[nodiscard]] Content& get_content() { return content_; }
    [[nodiscard]] bool is_null() const { return std::holds_alternative<std::monostate>(content_); }

private:
    Content content_;
};

/// The values of $1, $2 and so on.
using Parameters = std::vector<Value>;
/// A result row, before `map_row` gives it a type.
using RawRow = std::vector<Value>;

}  // namespace stampede::server::sql
