#pragma once

#include <string>
#include <string_view>

namespace stampede::server {

/// Quotes `text` as a CSV field. If a spreadsheet would evaluate it as a formula, or convert it to a number,
/// date, time, Boolean or error, it gets a leading apostrophe.
std::string format_csv_text(std::string_view text);

}  // namespace stampede::server
