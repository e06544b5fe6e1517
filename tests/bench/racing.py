"""Measures the server's CPU, memory and tick lateness under bots that use the full encrypted protocol."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from measurement import (
    StallMonitor,
    format_tick_lateness,
    measure_cpu_percent,
    measure_seconds,
    read_cpu_seconds,
    read_resident_kb,
)
from programs import Machine, Server, wait_until

# One Sprint and the interval after it, so that each measurement includes a race's start, results and storage.
RACE_SECONDS = 64
# How long the server is given to reach a steady state after the last login.
WARM_UP_SECONDS = 6
CORES = sorted(os.sched_getaffinity(0))


class LoadGenerator:
    """A server and its bots. The bots are pinned to the last core, and the server to the other cores."""

    def __init__(self, machine: Machine, racer_count: int, *options: object, lobby: str = "") -> None:
        self.machine = machine
        *server_cores, bots_core = CORES
        self.server = Server(machine, *options, wrapper=["taskset", "-c", ",".join(map(str, server_cores))])
        os.sched_setaffinity(0, [bots_core])
        self.idle_kb = read_resident_kb(self.server.process.pid)
        self.racer_count = 0
        self.results_file = machine.directory / "runs.json"
        self.join_address = self.server.address + lobby
        self.bots_pid = self.add_racers(racer_count, "Load")

    def add_racers(self, racer_count: int, name: str) -> int:
        """Starts `racer_count` bots, waits until all are connected, and returns their process id."""
        # At this skill the autopilot changes keys about three times a second.
        options = ["--json", "--count", racer_count, "--name", name, "--skill", 95, "--races", 999]
        with self.results_file.open("a") as results:
            process = self.machine.start(["stampede-cli", "bots", self.join_address, *options], results)
        self.racer_count += racer_count

        def are_all_connected() -> bool:
            assert process.poll() is None, self.results_file.read_text()[-300:]
            return self.server.get_metrics()["racers"] >= self.racer_count

        wait_until(are_all_connected, "the racers to connect", 300)
        return process.pid

    def measure_cost(self, expected_update_rate: int, seconds: float = RACE_SECONDS) -> float:
        """Measures for `seconds`, prints the results, and returns the server's CPU microseconds per racer-second."""
        time.sleep(WARM_UP_SECONDS)
        pid = self.server.process.pid
        before, initial_cpu_seconds, start_time = self.server.get_metrics(), read_cpu_seconds(pid), time.monotonic()
        bots_cpu_percent = measure_cpu_percent(self.bots_pid, seconds)
        racer_seconds = self.racer_count * (time.monotonic() - start_time)
        after, cost = self.server.get_metrics(), (read_cpu_seconds(pid) - initial_cpu_seconds) * 1e6 / racer_seconds
        update_rate, datagram_rate = (
            (after[name] - before[name]) / racer_seconds for name in ("updates_total", "datagrams_received_total")
        )
        runs = [json.loads(line) for line in self.results_file.read_text().splitlines()]
        print(f"{self.racer_count} racers for {seconds} s: {cost:.0f} us of CPU a racer-second")
        print(f"  {update_rate:.1f} updates down and {datagram_rate:.1f} datagrams up, a racer-second")
        kb_per_racer = (read_resident_kb(pid) - self.idle_kb) / self.racer_count
        print(f"  {format_tick_lateness(before, after)}; {kb_per_racer:.0f} KB a racer")
        overruled_count = sum(run["overruled"] for run in runs)
        print(f"  {len(runs)} runs saved, {overruled_count} overruled; the bots took {bots_cpu_percent:.0f}% of a core")
        assert update_rate >= 0.95 * expected_update_rate, "invalid measurement: the update rate is below 95% of the target"
        return cost


def measure_peer_cost(peer_directory: Path) -> float:
    os.sched_setaffinity(0, CORES)
    result = json.loads(subprocess.check_output([peer_directory / "run", "1600", "30", "schema"], text=True))
    assert result["kept_up"], "invalid measurement: the peer did not sustain its update rate"
    print(f"Colyseus, 1600 racers: {result['cpu_us_per_racer_s']} us of CPU a racer-second")
    return float(result["cpu_us_per_racer_s"])


def compare_with_peer(benchmark: Callable[[Machine], float], machine: Machine, peer_directory: Path | None) -> None:
    """Measures the peer before and after `benchmark`, since a shared machine's speed drifts from minute to minute."""
    if not peer_directory:
        benchmark(machine)
        return
    peer_cost_before = measure_peer_cost(peer_directory)
    own_cost = benchmark(machine)
    machine.close()
    print(f"  {(peer_cost_before + measure_peer_cost(peer_directory)) / 2 / own_cost:.2f} times Colyseus's racers a core")


def benchmark_racers(machine: Machine) -> float:
    return LoadGenerator(machine, 1600, "--update-rate", 20).measure_cost(20)


def benchmark_full_server(machine: Machine) -> float:
    load = LoadGenerator(machine, 8000)
    with StallMonitor(CORES[0]) as stall_monitor:
        cost = load.measure_cost(10, 5 * RACE_SECONDS)
    print(f"  {stall_monitor}")
    before = load.server.get_metrics()
    with StallMonitor(CORES[0]) as stall_monitor:
        seconds = measure_seconds(lambda: load.add_racers(1000, "Rush"))
        time.sleep(WARM_UP_SECONDS)
    print(f"1000 more connected within {seconds:.1f} s: {format_tick_lateness(before, load.server.get_metrics())}")
    print(f"  {stall_monitor}")
    return cost


def benchmark_idle_server(machine: Machine) -> None:
    server = Server(machine)
    pid = server.process.pid
    print(f"idle server: {measure_cpu_percent(pid, 20):.2f}% of a core, {read_resident_kb(pid) / 1024:.1f} MB")
    seconds = measure_seconds(lambda: machine.run("stampede-cli", "top", server.address))
    print(f"start stampede-cli, connect, log in and read a board: {1000 * seconds:.0f} ms")


def benchmark_spectators(machine: Machine) -> None:
    """Measures one lobby with 64 racers, and 200 more bots that get no seat and spectate."""
    LoadGenerator(machine, 264, "--lobby", "CROWD", lobby="/crowd").measure_cost(30, 30)


def benchmark_websocket(machine: Machine) -> None:
    machine.filter_packets("ip protocol udp drop")
    LoadGenerator(machine, 1600, "--update-rate", 20).measure_cost(20, 30)
