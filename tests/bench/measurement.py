"""Measures a process's CPU time and memory, and the server's tick lateness."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

STALL_PROBE_INTERVAL = 0.004
STALL_THRESHOLD = 0.013


def read_cpu_seconds(pid: int) -> float:
    """Returns the user and system CPU time of all threads of process `pid`."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure_cpu_percent(pid: int, seconds: float, workload: Callable[[], object] | None = None) -> float:
    """Returns the percentage of one core that process `pid` uses over `seconds`, while `workload` is called in a loop."""
    initial_cpu_seconds, start_time = read_cpu_seconds(pid), time.monotonic()
    if workload is None:
        time.sleep(seconds)
    else:
        while time.monotonic() < start_time + seconds:
            workload()
    return 100 * (read_cpu_seconds(pid) - initial_cpu_seconds) / (time.monotonic() - start_time)


def read_resident_kb(pid: int, excluded_names: Sequence[str] = ()) -> int:
    """Returns the resident set size of process `pid`, less the mappings whose names contain one of `excluded_names`."""
    total, is_included = 0, True
    for line in Path(f"/proc/{pid}/smaps").read_text().splitlines():
        if not line.split()[0].endswith(":"):
            is_included = not any(name in line for name in excluded_names)
        elif is_included and line.startswith("Rss:"):
            total += int(line.split()[1])
    return total


def measure_seconds(function: Callable[[], object]) -> float:
    start_time = time.perf_counter()
    function()
    return time.perf_counter() - start_time


def format_tick_lateness(before: dict[str, float], after: dict[str, float]) -> str:
    """Summarises the tick lateness histogram between two samples of /metrics, `before` and `after`."""
    buckets = {
        float(name.split('"')[1]) * 1000: count - before[name]
        for name, count in after.items()
        if name.startswith("tick_lateness_seconds_bucket")
    }
    total = max(buckets.values())
    p99 = min(bound for bound, count in buckets.items() if count >= 0.99 * total)
    return f"p99 lateness under {p99:g} ms, {total - buckets[16]:.0f} of {total:.0f} ticks over 16 ms late"


class StallMonitor:
    """A baseline for tick lateness: a thread on `core` that wakes every 4 ms and records delays of over 13 ms.

    As root it runs under SCHED_FIFO, so that its delays are caused by the machine and not by the server.
    """

    def __init__(self, core: int) -> None:
        self.core = core
        self.stall_durations: list[float] = []
        self.stop_requested = threading.Event()
        self.thread = threading.Thread(target=self.record_stalls)

    def record_stalls(self) -> None:
        os.sched_setaffinity(0, [self.core])
        if os.geteuid() == 0:
            os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))
        while not self.stop_requested.is_set():
            if (delay := measure_seconds(lambda: time.sleep(STALL_PROBE_INTERVAL)) - STALL_PROBE_INTERVAL) > STALL_THRESHOLD:
                self.stall_durations.append(delay)

    def __enter__(self) -> "StallMonitor":
        self.thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop_requested.set()
        self.thread.join()

    def __str__(self) -> str:
        max_stall_ms = 1000 * max(self.stall_durations, default=0)
        stall_count = len(self.stall_durations)
        return f"the machine itself stalled that core for over 13 ms {stall_count} times, {max_stall_ms:.0f} ms at most"
