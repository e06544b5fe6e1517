"""Looks for leaks while 1,000 racers join, leave and are killed on a lossy link, for 30 minutes by default."""

import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "bench"))

from measurement import read_resident_kb  # noqa: E402
from programs import (  # noqa: E402
    Machine,
    Server,
    create_machine,
    is_in_network_namespace,
    run_in_network_namespace,
    wait_until,
)

GROUP_COUNT = 20
RACERS_PER_GROUP = 50


def main(machine: Machine, minutes: int) -> None:
    machine.filter_packets(
        "ip protocol udp numgen random mod 100 < 10 drop", "ip protocol tcp numgen random mod 100 < 2 drop"
    )
    server = Server(machine)
    generator = random.Random(1)

    def start_group(group: int) -> subprocess.Popen[str]:
        mode = generator.choice(["sprint", "survival"])
        options = ["--mode", mode, "--skill", generator.randrange(80), "--races", generator.randint(1, 4)]
        bots = ["bots", server.address, "--count", RACERS_PER_GROUP, "--name", f"Group{group}"]
        return machine.start(["stampede-cli", *bots, *options], subprocess.DEVNULL)

    def count_descriptors() -> int:
        return len(os.listdir(f"/proc/{server.process.pid}/fd"))

    def count_racers() -> int:
        return int(server.get_metrics()["racers"])

    # Each database connection is opened at its first use.
    machine.run_race(server.address)
    server.get("/")
    wait_until(lambda: count_racers() == 0, "the first racer to leave")
    idle_descriptor_count = count_descriptors()

    groups = [start_group(group) for group in range(GROUP_COUNT)]
    samples: list[tuple[int, int, int]] = []
    start_time = time.monotonic()
    for second in range(1, minutes * 60 + 1):
        time.sleep(max(start_time + second - time.monotonic(), 0))
        if second % 10 == 0:
            generator.choice(groups).kill()
        groups = [bots if bots.poll() is None else start_group(group) for group, bots in enumerate(groups)]
        samples.append((read_resident_kb(server.process.pid), count_descriptors(), count_racers()))
        if second % 180 == 0:
            resident_kb, descriptor_count, racer_count = samples[-1]
            summary = f"{resident_kb // 1024} MB, {descriptor_count} descriptors, {racer_count} racers"
            print(f"{second // 60} min: {summary}", flush=True)

    third = len(samples) // 3
    # The mean is below 1,000: a restarted group takes time to reconnect, and its bots finish at different times.
    mean_racer_count = statistics.mean(sample[2] for sample in samples[-third:])
    print(f"{mean_racer_count:.0f} racers on average in the last third")
    assert mean_racer_count >= 0.7 * GROUP_COUNT * RACERS_PER_GROUP, "invalid run: under 70% of the racers were connected"
    middle_peak_kb = max(sample[0] for sample in samples[third:-third])
    last_peak_kb = max(sample[0] for sample in samples[-third:])
    print(f"peak memory: {middle_peak_kb} KB in the middle third, {last_peak_kb} KB in the last")
    assert last_peak_kb <= 1.1 * middle_peak_kb, "peak memory grew by over 10%"

    # The descriptor count varies with the racer count, so a leak is visible only after all racers have disconnected.
    for bots in groups:
        bots.kill()
    wait_until(lambda: count_racers() == 0, "every seat to be freed", 60)
    peak_descriptor_count = max(sample[1] for sample in samples)
    print(f"descriptors: {idle_descriptor_count} before, {peak_descriptor_count} at most, {count_descriptors()} after")
    wait_until(lambda: count_descriptors() <= idle_descriptor_count, "every descriptor to be closed")
    server.stop()
    print(server.run_admin_command("verify"), end="")


if __name__ == "__main__":
    if not is_in_network_namespace():
        sys.exit(run_in_network_namespace(*sys.argv))
    with create_machine() as temporary_machine:
        main(temporary_machine, int(sys.argv[1]) if sys.argv[1:] else 30)
