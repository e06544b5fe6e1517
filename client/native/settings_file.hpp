#pragma once

#include <filesystem>

#include "client/core/profile/settings.hpp"
#include "common/util/result.hpp"

namespace stampede::client {

/// Returns the defaults if `file` does not exist. The first invalid value is reported in `load_error`.
Settings read_settings_file(const std::filesystem::path& file);
/// Replaces `file` atomically. If `settings.load_error` is set, backs the file up first and clears it.
Result<> write_settings_file(const std::filesystem::path& file, Settings& settings);

}  // namespace stampede::client
