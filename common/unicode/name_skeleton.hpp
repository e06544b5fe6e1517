#pragma once

#include <string>
#include <string_view>

namespace stampede {

/// A form that is equal for names which differ only by look-alike letters, invisible characters, marks
/// that cannot be seen or the case of Latin letters. Two names are the same if either this or their
/// `fold_case` form is equal. One form could not express both, since a Greek nu looks like v and its capital
/// like N.
std::string compute_name_skeleton(std::string_view name);

}  // namespace stampede
