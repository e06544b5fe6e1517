#pragma once

#include <map>
#include <string_view>

namespace stampede::server {

using EmbeddedFiles = std::map<std::string_view, std::string_view>;

/// The files of assets/ and templates/, by path relative to this directory, and the browser game's by name.
/// The build generates the definition.
const EmbeddedFiles& get_embedded_files();

/// A hash of the browser game's files; empty if the server was built without them.
std::string_view get_game_version();

}  // namespace stampede::server
