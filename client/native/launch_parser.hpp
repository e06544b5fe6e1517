#pragma once

#include <variant>

#include "client/core/ui/launch_options.hpp"

namespace stampede::client {

/// Returns the options, or the exit status after printing the help or a usage error.
std::variant<LaunchOptions, int> parse_launch_options(const char* program, int argc, char** argv);

}  // namespace stampede::client
