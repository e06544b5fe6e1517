"""Runs `stampede-cli cup`."""

import json
import subprocess
from typing import Any

from programs import Server, retry_until, wait_until


class CupHost:
    """The organiser of a Survival cup. With `code`, it returns to the cup in that lobby."""

    def __init__(self, server: Server, *options: object, code: str = "") -> None:
        machine = server.machine
        self.output_file = machine.directory / f"cup-{len(machine.processes)}.jsonl"
        self.error_file = self.output_file.with_suffix(".log")
        address = f"{server.address}/{code}".rstrip("/")
        command = [machine.get_program_path("stampede-cli"), "cup", address, "--json", "--mode", "survival", *options]
        with self.output_file.open("w") as output, self.error_file.open("w") as errors:
            self.process = subprocess.Popen(
                list(map(str, command)), env=machine.environment, text=True, stdin=subprocess.PIPE, stdout=output,
                stderr=errors,
            )
        machine.processes.append(self.process)
        first_event = wait_until(self.read_events, "the cup to open")[0]
        self.code: str = first_event["code"]
        self.cup_id: str = first_event["cup_id"]

    def read_events(self) -> list[dict[str, Any]]:
        assert self.process.poll() is None or self.output_file.read_text(), self.read_errors()
        return [json.loads(line) for line in self.output_file.read_text().split("\n")[:-1]]

    def read_errors(self) -> str:
        return self.error_file.read_text()

    def send_commands(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def wait_until_ready(self, racer_count: int) -> None:
        previous_event_count = len(self.read_events())

        def are_all_ready() -> bool:
            return any(
                [member["intent"] for member in event.get("members", [])].count("ready") == racer_count
                for event in self.read_events()[previous_event_count:]
            )

        retry_until(lambda: self.send_commands("status"), are_all_ready, f"{racer_count} racers to be ready")
