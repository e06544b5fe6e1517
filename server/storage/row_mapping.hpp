// Maps result rows to C++ types. No other code reads a column by its index.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <format>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

#include <boost/pfr/core.hpp>

#include "server/storage/calendar.hpp"
#include "server/storage/sql_error.hpp"
#include "server/storage/sql_value.hpp"

namespace stampede::server::sql {

namespace detail {

template <typename Type>
constexpr bool is_optional = false;
template <typename Type>
constexpr bool is_optional<std::optional<Type>> = true;

/// Moves the content out of `value`. `column_index` is only for the error message.
template <typename Field>
Field take_column(Value& value, std::size_t column_index) {
    if constexpr (is_optional<Field>) {
        if (value.is_null()) return std::nullopt;
        return take_column<typename Field::value_type>(value, column_index);
    } else if constexpr (std::is_same_v<Field, Timestamp>) {
        return Timestamp(std::chrono::seconds(take_column<std::int64_t>(value, column_index)));
    } else if constexpr (std::is_same_v<Field, Date>) {
        if (const auto date = parse_date(take_column<std::string>(value, column_index))) return *date;
        throw Error(std::format("column {} of a result row is not a date", column_index));
    } else if constexpr (IntegerLike<Field> && !std::is_same_v<Field, std::int64_t>) {
        return static_cast<Field>(take_column<std::int64_t>(value, column_index));
    } else {
        if (auto* const content = std::get_if<Field>(&value.get_content())) return std::move(*content);
        throw Error(std::format("column {} of a result row {}", column_index,
                                value.is_null() ? "is NULL" : "has an unexpected type"));
    }
}

inline void check_column_count(const RawRow& columns, std::size_t expected_count) {
    if (columns.size() != expected_count)
        throw Error(std::format("a result row has {} columns; expected {}", columns.size(), expected_count));
}

}  // namespace detail

/// Converts `columns` to `Row`: an aggregate with one field for each column, in order, or the type of the
/// only column. A nullable column needs a `std::optional`. Throws `Error` if the count or a type does not
/// match.
template <typename Row>
Row map_row(RawRow columns) {
    if constexpr (std::is_aggregate_v<Row> && !std::is_same_v<Row, Blob>) {
        constexpr std::size_t field_count = boost::pfr::tuple_size_v<Row>;
        detail::check_column_count(columns, field_count);
        return [&]<std::size_t... index>(std::index_sequence<index...>) {
            return Row{
                detail::take_column<boost::pfr::tuple_element_t<index, Row>>(columns[index], index)...};
        }(std::make_index_sequence<field_count>());
    } else {
        detail::check_column_count(columns, 1);
        return detail::take_column<Row>(columns.front(), 0);
    }
}

}  // namespace stampede::server::sql
