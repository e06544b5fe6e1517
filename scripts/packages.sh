# shellcheck shell=bash
# The Debian packages that each task needs, and the functions that install them.

# The compiler, CMake and Node.js are supplied by the user: see toolchain.sh.
# "boost" is a placeholder for this distribution's versioned packages; see list_boost_packages.
declare -A package_groups=(
    [build]="ninja-build boost libprotobuf-dev protobuf-compiler libssl-dev libicu-dev
        libspdlog-dev libcli11-dev libtomlplusplus-dev libsqlite3-dev libpq-dev prometheus-cpp-dev
        libkainjow-mustache-dev nettle-dev libmimalloc-dev libqrcodegen-dev ca-certificates"
    [browser]="clang-22 lld-22 wasi-libc libc++-22-dev-wasm32 libc++abi-22-dev-wasm32 libclang-rt-22-dev-wasm32 esbuild
        xz-utils"
    [desktop]="libsfml-dev libx11-dev libfontconfig-dev libgl1-mesa-dri fonts-unifont"
    [terminal]="libncurses-dev"
    [tests]="ccache libgtest-dev libgmock-dev libbenchmark-dev clang-22 qemu-user g++-aarch64-linux-gnu postgresql nginx-light
        openssl procps iproute2 nftables xvfb xdotool xclip x11-xkb-utils chromium chromium-driver ncurses-term python3-pytest
        python3-pil python3-pyte python3-jsonschema python3-selenium libreoffice-calc-nogui caddy firefox-esr
        zbar-tools"
    [lint]="git clang-format-22 clang-tidy-22 shellcheck mypy flake8 python3-typeshed"
    [bench]="wrk"
    [fuzzing]="clang-22 libclang-rt-22-dev"
    [containers]="podman buildah runc podman-compose mmdebstrap netavark aardvark-dns iptables catatonit"
    [packaging]="dpkg-dev file help2man patchelf"
)

find_system_python() {
    PATH=/usr/bin:$PATH command -v python3
}

run_as_root() {
    if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# Prints the package names for the installed Boost version, or else for the newest available one. The unversioned
# packages can be too old: on Debian 12 they are 1.74, which has no JSON or URL library.
list_boost_packages() {
    local version
    version=$(dpkg-query -W -f '${db:Status-Abbrev}${Package}\n' 'libboost-url1.*-dev' 2>/dev/null | grep '^ii' | grep -o '1\.[0-9]*') ||
        version=$(apt-cache pkgnames libboost-url1. | grep -e '-dev$' | grep -o '1\.[0-9]*') ||
        version=1.81
    version=$(sort -V <<<"$version" | tail -n 1)
    echo "libboost$version-dev libboost-json$version-dev libboost-url$version-dev"
}

list_missing_packages() {
    local group package packages=""
    for group in "$@"; do packages+=" ${package_groups[$group]}"; done
    for package in ${packages/ boost / $(list_boost_packages) }; do
        [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == ii* ]] || echo "$package"
    done
}

# install_packages GROUP...
# Installs the missing packages of each GROUP, a key of package_groups. Without apt, it only lists them.
install_packages() {
    local group missing
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. If the build fails, install its equivalents of these (Boost 1.81 or later):" >&2
        for group in "$@"; do xargs echo "   " <<<"${package_groups[$group]}" >&2; done
        return
    fi
    mapfile -t missing < <(list_missing_packages "$@")
    [[ ${#missing[@]} -gt 0 ]] || return 0
    if [[ $EUID -ne 0 ]] && ! command -v sudo >/dev/null; then
        echo "Packages are missing, and there is no sudo. As root: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    echo "Some packages are missing; updating apt's lists." >&2
    run_as_root apt-get update -qq >&2 || true
    mapfile -t missing < <(list_missing_packages "$@")
    echo "Installing: ${missing[*]}" >&2
    run_as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs what the browser game is built with, or fails.
require_browser_tools() {
    command -v apt-get >/dev/null && (install_packages browser) && [[ -z $(list_missing_packages browser) ]] &&
        "$(dirname "${BASH_SOURCE[0]}")/library-sources" protobuf nettle qr-code-generator node-tweetnacl
}

# The other programs do not need the browser game, so here a failure is only reported.
install_browser_tools() {
    require_browser_tools ||
        echo "The WebAssembly tools could not be installed, so the server will have no browser game." >&2
}
