"""Checks that each directory includes only the directories and libraries that its layer allows."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Layer:
    dependencies: tuple[str, ...]
    # A pattern for the <headers> that it must not include.
    forbidden_headers: str | None = None


IO_HEADERS = (
    r"boost/(asio|beast)|openssl/|unicode/|CLI/|toml\+\+/|SFML/|spdlog/|sqlite3|libpq|sys/|unistd|fcntl|poll\.h"
    r"|(filesystem|fstream|iostream|print|thread|mutex)$"
)
LIBRARY_HEADERS = r".*[./]"
# The queue between the control thread and a shard is the only lock in those two layers.
EXEMPT_INCLUDES = {("server/game/message_queue.hpp", "mutex")}

PORTABLE_COMMON = ("common/sim", "common/util", "common/art", "common/protocol")
COMMON_WITHOUT_IO = (*PORTABLE_COMMON, "common/crypto", "common/unicode")
COMMON = (*COMMON_WITHOUT_IO, "common/io")
FRONT_END = Layer((*COMMON, "client/core", "client/native"))

LAYERS = {
    "common/sim": Layer((), f"{LIBRARY_HEADERS}|{IO_HEADERS}"),
    "common/util": Layer(PORTABLE_COMMON[:1], IO_HEADERS),
    "common/art": Layer(PORTABLE_COMMON[:2], IO_HEADERS),
    "common/protocol": Layer(PORTABLE_COMMON[:3], IO_HEADERS),
    "common/crypto": Layer(PORTABLE_COMMON),
    "common/unicode": Layer(PORTABLE_COMMON),
    "common/io": Layer(COMMON_WITHOUT_IO),
    "server/model": Layer(COMMON_WITHOUT_IO, IO_HEADERS),
    "server/game": Layer((*COMMON_WITHOUT_IO, "server/model"), IO_HEADERS),
    "server/control": Layer((*COMMON_WITHOUT_IO, "server/model", "server/game"), IO_HEADERS),
    "server/storage": Layer((*COMMON, "server/model")),
    "server/leaderboard": Layer((*COMMON, "server/model", "server/storage")),
    "server/transport": Layer((*COMMON, "server/model")),
    "server/web": Layer((*COMMON, "server/model", "server/storage", "server/leaderboard", "server/transport")),
    "server/app": Layer((*COMMON, "server")),
    "client/core": Layer(PORTABLE_COMMON, IO_HEADERS),
    "client/native": Layer((*COMMON, "client/core")),
    "client/browser": Layer((*PORTABLE_COMMON, "client/core"), IO_HEADERS),
    "client/desktop": FRONT_END,
    "client/terminal": FRONT_END,
    "client/cli": FRONT_END,
}


def check_file(path: Path, root: Path) -> list[str]:
    """Returns one line for each violation."""
    relative_path = path.relative_to(root)
    directory = "/".join(relative_path.parts[:2])
    layer = LAYERS.get(directory)
    if layer is None:
        return [f"{relative_path}: {directory} is not a directory of the layout"]
    allowed_prefixes = tuple(f"{name}/" for name in (directory, *layer.dependencies))
    violations = []
    for line_number, line in enumerate(path.read_text().splitlines(), 1):
        include = re.match(r'\s*#\s*include\s*([<"])(.+?)[>"]', line)
        if include is None:
            continue
        delimiter, header = include.groups()
        if delimiter == '"' or header.startswith(("common/", "server/", "client/", "tests/")):
            is_allowed = header.startswith(allowed_prefixes) and ".." not in header
        else:
            is_allowed = layer.forbidden_headers is None or not re.match(layer.forbidden_headers, header)
        if not is_allowed and (relative_path.as_posix(), header) not in EXEMPT_INCLUDES:
            violations.append(f"{relative_path}:{line_number}: {directory} must not include {header}")
    return violations


def main() -> int:
    root = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[1]
    paths = sorted(path for top in ("common", "server", "client") for path in (root / top).rglob("*.[ch]pp"))
    violations = [violation for path in paths for violation in check_file(path, root)]
    for violation in violations:
        print(violation)
    return 1 if violations or not paths else 0


if __name__ == "__main__":
    sys.exit(main())
