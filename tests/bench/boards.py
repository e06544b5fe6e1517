"""Measures the leaderboard's HTTP latency and throughput on a populated database."""

import http.client
import random
import re
import shutil
import statistics
from collections.abc import Callable

from measurement import format_tick_lateness, measure_seconds
from programs import Machine, Server


def measure_endpoint(server: Server, name: str, make_path: Callable[[], str]) -> None:
    connection = http.client.HTTPConnection(server.address)

    def fetch_path(path: str) -> None:
        connection.request("GET", path)
        response = connection.getresponse()
        assert response.read() and response.status == 200, path

    # A unique query parameter makes every request a cache miss.
    paths = [path + ("&" if "?" in path else "?") + f"fresh={index}" for index in range(500) if (path := make_path())]
    latencies_ms = [1000 * measure_seconds(lambda: fetch_path(path)) for path in paths]
    median_ms, p99_ms = statistics.median(latencies_ms), statistics.quantiles(latencies_ms, n=100)[98]
    print(f"  {name:<22} {median_ms:6.2f} ms, p99 {p99_ms:6.2f} ms")


def measure_all_endpoints(server: Server) -> None:
    generator = random.Random(7)
    entry_count = server.get_api("/leaderboard")["total"]
    offsets = [generator.randrange(entry_count) for _ in range(500)]
    entries = [server.get_api(f"/leaderboard?limit=1&offset={offset}")["entries"][0] for offset in offsets]
    race_ids = [server.get_api(f"/runs/{entry['run_id']}")["race_id"] for entry in entries]

    def make_path_generator(pattern: str) -> Callable[[], str]:
        return lambda: pattern.format(
            **generator.choice(entries), offset=generator.randrange(entry_count), race=generator.choice(race_ids)
        )

    path_patterns = {
        "top page": "/api/v1/leaderboard",
        "deep page": "/api/v1/leaderboard?offset={offset}",
        "own rank": "/api/v1/leaderboard?around={player_id}&limit=1",
        "around me": "/api/v1/leaderboard?around={player_id}",
        "search, many matches": "/api/v1/leaderboard?q=sw",
        "search, few matches": "/api/v1/leaderboard?q={player_id}",
        "search, a deep page": "/api/v1/leaderboard?q=sw&after=200",
        "search, another board": "/api/v1/leaderboard?mode=survival&q={player_id}",
        "run": "/api/v1/runs/{run_id}",
        "replay": "/api/v1/runs/{run_id}/replay",
        "playback": "/api/v1/runs/{run_id}/playback?from=3000",
        "race": "/api/v1/races/{race}",
        "player": "/api/v1/players/{player_id}",
        "CSV of 1,000": "/api/v1/leaderboard.csv?limit=1000&offset={offset}",
        "recent races": "/api/v1/races",
        "lobbies": "/api/v1/lobbies",
        "daily": "/api/v1/daily",
        "metrics": "/metrics",
        "front page": "/",
        "board page": "/boards?offset={offset}",
        "run page": "/runs/{run_id}",
        "player page": "/players/{player_id}",
        "race page": "/races/{race}",
        "lobbies page": "/lobbies",
        "daily page": "/daily",
        "join page": "/join",
    }
    for name, pattern in path_patterns.items():
        measure_endpoint(server, name, make_path_generator(pattern))


def benchmark_boards(machine: Machine, run_count: int, database_url: str | None) -> None:
    """Uses PostgreSQL at `database_url`, or SQLite if that is None."""
    (directory := machine.directory / "server").mkdir()
    options = ("--database", database_url) if database_url else ()
    location, player_count = database_url or directory / "stampede.db", run_count // 10
    machine.run("stampede-fill", location, run_count, player_count, 500_000, timeout=4 * 3600)
    write_rate = machine.run("stampede-fill", location, 30_000, player_count, 4_000)
    print(f"{run_count} runs by {player_count} players in {'PostgreSQL' if database_url else 'SQLite'}")
    print(f"  {write_rate.strip()} durable runs a second")

    server = Server(machine, *options)
    server.stop()
    print(f"  start-up: {measure_seconds(server.start):.2f} s")
    machine.start(["stampede-cli", "bots", server.address, "--count", 64, "--races", 99])
    server.wait_for_race()
    initial_metrics = server.get_metrics()
    measure_all_endpoints(server)
    wrk_output = machine.run("wrk", "-t1", "-c16", "-d5s", f"http://{server.address}/api/v1/leaderboard")
    print("  top page:", *re.findall(r"Requests/sec: +(\d+)", wrk_output), "requests a second")
    print(f"  64 racers meanwhile: {format_tick_lateness(initial_metrics, server.get_metrics())}")

    if run_count <= 1_000_000:
        backup_file = machine.directory / "backup" / "copy.db"
        print(f"  backup: {measure_seconds(lambda: server.run_admin_command('backup', backup_file)):.1f} s")
        print(f"  verifying every run: {measure_seconds(lambda: server.run_admin_command('verify')):.1f} s")
        shutil.rmtree(backup_file.parent)
