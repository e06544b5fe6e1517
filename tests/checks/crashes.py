"""Kills the server under load, 200 times by default. Every run reported as saved must be stored exactly once."""

import collections
import json
import math
import random
import subprocess
import sys
import time

from programs import Machine, Server, create_machine

# The servers run concurrently, since each must race for several seconds before it is killed.
SERVER_COUNT = 20
# Staggers the races, so that each server is still storing runs when its turn to be killed comes.
START_INTERVAL = 0.15
# The kill comes at a random time up to this long after the first saved run, to hit every stage of a write.
MAX_KILL_DELAY = 0.12
# The bots print the results that they have received once in each 10 ms time slice.
REPORT_DELAY = 0.03


def start_load(machine: Machine, server: Server) -> subprocess.Popen[str]:
    time.sleep(START_INTERVAL)
    bots = ["bots", server.address, "--json", "--count", 24, "--races", 99, "--mode", "survival", "-d", "brutal"]
    return machine.start(["stampede-cli", *bots, "--skill", 0, "--seconds", 5])


def main(machine: Machine, kill_count: int) -> None:
    servers = [Server(machine, name=f"server{number}") for number in range(SERVER_COUNT)]
    reported_run_ids: dict[Server, list[str]] = collections.defaultdict(list)
    round_count = math.ceil(kill_count / SERVER_COUNT)
    for _ in range(round_count):
        bot_processes = [start_load(machine, server) for server in servers]
        for server, bots in zip(servers, bot_processes):
            assert bots.stdout
            # Once the first run has been saved, the writes of the others are in progress.
            first_line = bots.stdout.readline()
            time.sleep(random.uniform(0, MAX_KILL_DELAY))
            server.kill()
            time.sleep(REPORT_DELAY)
            bots.terminate()
            reported_run_ids[server] += [json.loads(line)["run_id"] for line in [first_line, *bots.stdout]]
            server.start()

    for server in servers:
        stored_counts = collections.Counter(run["run_id"] for run in server.export_player_runs())
        assert all(stored_counts[run_id] == 1 for run_id in reported_run_ids[server]), "a run was lost or duplicated"
        server.run_admin_command("verify")
    run_count = sum(map(len, reported_run_ids.values()))
    print(f"{round_count * SERVER_COUNT} kills; all {run_count} runs reported as saved are stored exactly once")


if __name__ == "__main__":
    with create_machine() as temporary_machine:
        main(temporary_machine, int(sys.argv[1]) if sys.argv[1:] else 200)
