"""Measures the real programs. Run by './run bench'; docs/performance.md explains the figures."""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))

import boards  # noqa: E402
import browser_game  # noqa: E402
import building  # noqa: E402
import clients  # noqa: E402
import racing  # noqa: E402
from postgres import run_postgres  # noqa: E402
from programs import BIN_DIRECTORY, Machine, create_machine, is_in_network_namespace, run_in_network_namespace  # noqa: E402

DEFAULT_BENCHMARKS = ["core", "idle", "racers", "boards", "desktop", "terminal", "browser"]


def benchmark_boards_on_postgres(machine: Machine, run_count: int) -> None:
    with run_postgres(durable=True) as postgres:
        boards.benchmark_boards(machine, run_count, postgres.url)


def benchmark_without_udp(machine: Machine) -> None:
    if is_in_network_namespace():
        racing.benchmark_websocket(machine)
    else:
        assert run_in_network_namespace(__file__, "websocket") == 0


def main() -> None:
    benchmarks: dict[str, Callable[[Machine], object]] = {
        "core": lambda _: subprocess.check_call([BIN_DIRECTORY / "stampede-benchmarks"]),
        "idle": racing.benchmark_idle_server,
        "racers": lambda machine: racing.compare_with_peer(racing.benchmark_racers, machine, options.peer),
        "full": lambda machine: racing.compare_with_peer(racing.benchmark_full_server, machine, options.peer),
        "crowd": racing.benchmark_spectators,
        "websocket": benchmark_without_udp,
        "boards": lambda machine: boards.benchmark_boards(machine, options.runs, None),
        "postgres": lambda machine: benchmark_boards_on_postgres(machine, options.runs),
        "desktop": clients.benchmark_desktop,
        "terminal": clients.benchmark_terminal,
        "browser": browser_game.benchmark_browser,
        "build": building.benchmark_build,
    }
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    names_help = f"any of {', '.join(benchmarks)}; by default {', '.join(DEFAULT_BENCHMARKS)}"
    parser.add_argument("names", nargs="*", metavar="NAME", help=names_help)
    parser.add_argument("--peer", type=Path, help="the directory of the Colyseus peer, to measure it before and after")
    parser.add_argument("--runs", type=int, default=100_000, help="the number of runs to fill the database with")
    options = parser.parse_args()
    if unknown_names := set(options.names) - set(benchmarks):
        parser.error(f"unknown benchmark: {unknown_names.pop()}")
    for name in options.names or DEFAULT_BENCHMARKS:
        with create_machine() as machine:
            benchmarks[name](machine)
        os.sched_setaffinity(0, racing.CORES)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
