#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/util/result.hpp"

namespace stampede::browser {

/// Named tables of text in the page's storage. An item is a line with the format's version, and then a line
/// of tab-separated fields for each row.
class ProfileStorage {
public:
    /// No field contains a tab or a line break.
    using Row = std::vector<std::string>;
    using Table = std::vector<Row>;

    /// `scope` prefixes the name of each item.
    explicit ProfileStorage(std::string scope) : scope_(std::move(scope)) {}

    /// Empty if there is no such item. An item of another format is first copied to a name that ends in
    /// .faulty.
    [[nodiscard]] Table load_table(std::string_view name) const;
    Result<> save_table(std::string_view name, const Table& table) const;

private:
    [[nodiscard]] std::string make_item_key(std::string_view name) const;

    std::string scope_;
};

}  // namespace stampede::browser
