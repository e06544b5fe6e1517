# shellcheck shell=bash
# Version checks for the tools that the user supplies. None of them is ever installed or replaced.

# require_version REQUIREMENT PROGRAM MINIMUM_VERSION ACTUAL_VERSION
# Exits with one line if ACTUAL_VERSION is empty or older than MINIMUM_VERSION.
require_version() {
    local requirement=$1 program=$2 minimum_version=$3 actual_version=$4
    if [[ -z $actual_version ]]; then
        echo "Stampede needs $requirement, but '$program' was not found." >&2
    elif ! printf '%s\n' "$minimum_version" "$actual_version" | sort --version-sort --check=quiet; then
        echo "Stampede needs $requirement, but '$program' is version $actual_version." >&2
    else
        return 0
    fi
    exit 1
}

# Prints the first dotted version number in a command's output, or nothing if the command fails.
get_version() {
    "$@" 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)+' | head -n 1 || true
}

require_build_tools() {
    local compiler
    # CMake chooses its compiler the same way. CXX may include a launcher or flags.
    read -ra compiler <<<"${CXX:-c++}"
    if [[ $("${compiler[@]}" --version 2>/dev/null) == *clang* ]]; then
        require_version "Clang 22 or GCC 16" "${compiler[*]}" 22 "$(get_version "${compiler[@]}" -dumpversion)"
    else
        require_version "GCC 16 or Clang 22" "${compiler[*]}" 16 "$(get_version "${compiler[@]}" -dumpfullversion)"
    fi
    require_version "CMake 4.4" cmake 4.4 "$(get_version cmake --version)"
}

require_node() {
    require_version "Node.js 26" node 26 "$(get_version node --version)"
}
