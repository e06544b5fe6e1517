// Reads and writes a profile's versioned TOML files. An invalid file is backed up before it is replaced.
#pragma once

#include <filesystem>
#include <string>

#include "common/io/toml_file.hpp"

namespace stampede::client {

/// Returns the table in `file`, without its format version. The table is empty if `file` does not exist, or
/// if it cannot be read, in which case `load_error` is set.
toml::table read_profile_table(const std::filesystem::path& file, std::string& load_error);

/// If `load_error` is set, first copies `file` to a name that ends in .faulty, and clears `load_error`.
Result<> write_profile_table(const std::filesystem::path& file, toml::table content, std::string& load_error);

}  // namespace stampede::client
