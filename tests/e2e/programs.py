"""Starts the real programs on loopback, in temporary directories, and polls for events. Times are in seconds."""

import base64
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeVar

import pytest

ROOT = Path(__file__).resolve().parents[2]
BIN_DIRECTORY = Path(os.environ.get("STAMPEDE_BIN", ROOT / "build" / "bin"))
UNSHARE = ["unshare", "--net", "--mount"] + ([] if os.geteuid() == 0 else ["--map-root-user"])
LOOPBACK_SERVER_COMMAND = ("stampede-server", "--bind", "127.0.0.1", "--port", 0)

POLL_INTERVAL = 0.02
# Much longer than a client takes to react to an input, so that an accepted input is not sent twice.
RETRY_INTERVAL = 1
UPDATES_PER_SECOND = 30
COUNTDOWN_SECONDS = 3

Value = TypeVar("Value")
Run = dict[str, Any]


class RedirectBlocker(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any) -> None:
        """Reports the redirect to the test, instead of following it to a host that the test does not own."""


OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}), RedirectBlocker)


def wait_until(
    condition: Callable[[], Value | None], description: str, timeout: float = 30, poll_interval: float = POLL_INTERVAL
) -> Value:
    """Polls `condition` and returns its first truthy result. Raises AssertionError after `timeout` seconds."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"timed out after {timeout} s waiting for {description}")
        time.sleep(poll_interval)
    return result


def retry_until(action: Callable[[], object], condition: Callable[[], Value | None], description: str) -> Value:
    """Like wait_until, but calls `action` first and again every RETRY_INTERVAL while `condition` is false.

    The clients discard menu input for 750 ms after a run ends, and do not show when that input lock expires.
    """
    action()
    last_attempt_time = time.monotonic()

    def check_and_retry() -> Value | None:
        nonlocal last_attempt_time
        # Read the clock first: a slow `condition` reports the state at its start.
        is_retry_due = time.monotonic() - last_attempt_time >= RETRY_INTERVAL
        result = condition()
        if not result and is_retry_due:
            action()
            last_attempt_time = time.monotonic()
        return result

    return wait_until(check_and_retry, description)


def find_free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def is_in_network_namespace() -> bool:
    """Whether this process is in a private network namespace, where it may install packet filters."""
    return "STAMPEDE_IN_NETWORK_NAMESPACE" in os.environ


def run_in_network_namespace(*python_arguments: object) -> int:
    command = [*UNSHARE, sys.executable, "-B", *map(str, python_arguments)]
    return subprocess.call(command, env=os.environ | {"STAMPEDE_IN_NETWORK_NAMESPACE": "1"})


class Machine:
    """An environment with its own STAMPEDE_HOME under `directory`. close() terminates the processes that it started."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.home = directory / "home"
        self.environment = {key: value for key, value in os.environ.items() if not key.startswith("STAMPEDE_")}
        self.environment.pop("DISPLAY", None)
        self.environment["STAMPEDE_HOME"] = str(self.home)
        self.environment["PATH"] += ":/usr/sbin"
        self.processes: list[subprocess.Popen[str]] = []
        # Appended to the name of every Stampede program, to select another build of it in BIN_DIRECTORY.
        self.program_suffix = ""

    def get_program_path(self, name: str) -> Path:
        return BIN_DIRECTORY / (name + self.program_suffix)

    def start(self, command: Sequence[object], output: IO[str] | int = subprocess.PIPE) -> subprocess.Popen[str]:
        arguments = [str(argument) for argument in command]
        if arguments[0].startswith("stampede"):
            arguments[0] = str(self.get_program_path(arguments[0]))
        process = subprocess.Popen(
            arguments, env=self.environment, text=True, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        self.processes.append(process)
        return process

    def run(self, *command: object, timeout: float = 600) -> str:
        """Runs `command`, asserts that it exits with status 0, and returns its standard output."""
        process = self.start(command)
        output, stderr = process.communicate(timeout=timeout)
        assert process.returncode == 0, stderr
        return output

    def expect_error(self, *command: object) -> str:
        """Runs `command`, asserts that it fails with exactly one line on standard error, and returns that line."""
        process = self.start(command)
        _, stderr = process.communicate(timeout=60)
        assert process.returncode > 0 and stderr.count("\n") == 1, stderr
        return stderr

    def start_bots(self, address: str, *options: object, input_seconds: float = 5) -> subprocess.Popen[str]:
        """Starts bots that race Survival and release all keys after `input_seconds`, which ends their runs."""
        return self.start(
            ["stampede-cli", "bots", address, "--json", "--mode", "survival", "--skill", 100, "--seconds", input_seconds]
            + list(options)
        )

    def run_race(self, address: str, *options: object) -> list[Run]:
        return collect_runs(self.start_bots(address, *options))

    def filter_packets(self, *rules: str) -> None:
        assert is_in_network_namespace()
        chain = "add table inet t; add chain inet t c { type filter hook input priority 0; }"
        self.run("nft", chain + "".join(f"; add rule inet t c {rule}" for rule in rules))

    def close(self) -> None:
        for process in reversed(self.processes):
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def create_machine() -> Iterator[Machine]:
    with tempfile.TemporaryDirectory() as directory:
        machine = Machine(Path(directory))
        try:
            if is_in_network_namespace():
                machine.run("ip", "link", "set", "lo", "up")
            yield machine
        finally:
            machine.close()


def collect_runs(bots: subprocess.Popen[str], expected_status: int = 0) -> list[Run]:
    """Waits for the `bots` process to exit, and returns the runs that it reported as saved."""
    output, stderr = bots.communicate(timeout=400)
    assert bots.returncode == expected_status, stderr
    return [json.loads(line) for line in output.splitlines()]


def run_in_namespaces(test: Callable[[Machine], None]) -> Callable[[], None]:
    """Decorates `test` to run in a child process with private network and mount namespaces."""

    def run_test() -> None:
        if is_in_network_namespace():
            with create_machine() as machine:
                test(machine)
            return
        test_id = f"{sys.modules[test.__module__].__file__}::{test.__name__}"
        assert run_in_network_namespace("-m", "pytest", "-q", "-p", "no:cacheprovider", "--tb=short", test_id) == 0

    can_unshare = subprocess.call([*UNSHARE, "true"]) == 0
    return pytest.mark.skipif(not can_unshare, reason="this user may not create namespaces")(run_test)


def make_basic_auth(password: str, user: str = "") -> dict[str, str]:
    return {"Authorization": "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()}


class HttpEndpoint:
    """A client for the HTTP interface of the server at `address`."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.headers: dict[str, str] = {}

    def request(self, path: str, headers: dict[str, str] | None = None) -> tuple[int, dict[str, str], bytes]:
        request = urllib.request.Request(f"http://{self.address}{path}", headers=self.headers | (headers or {}))
        try:
            with OPENER.open(request, timeout=30) as response:
                return response.status, dict(response.headers), response.read()
        except urllib.error.HTTPError as error:
            return error.code, dict(error.headers), error.read()

    def get(self, path: str) -> bytes:
        status, _, body = self.request(path)
        assert status == 200, (path, status, body)
        return body

    def get_api(self, path: str) -> Any:
        return json.loads(self.get("/api/v1" + path))

    def get_metrics(self) -> dict[str, float]:
        lines = self.get("/metrics").decode().splitlines()
        return {line.split()[0].removeprefix("stampede_"): float(line.split()[1]) for line in lines if line[0] != "#"}

    def wait_for_storage_state(self, state: str) -> None:
        wait_until(lambda: self.get_metrics()[f'storage_state{{state="{state}"}}'] == 1, f"storage state {state}")

    def wait_until_running(self) -> None:
        """Waits until a race is 1.5 s past its countdown. Updates begin with the countdown."""
        previous_updates = self.get_metrics()["updates_total"]

        def has_countdown_started() -> bool:
            metrics = self.get_metrics()
            return metrics["updates_total"] > previous_updates and metrics["racers"] > 0

        wait_until(has_countdown_started, "a countdown")
        self.wait_for_updates(COUNTDOWN_SECONDS + 1.5)

    def wait_for_updates(self, race_seconds: float) -> None:
        """Waits until the server has sent every racer the updates for `race_seconds` more of a race."""
        metrics = self.get_metrics()
        expected_updates = metrics["updates_total"] + UPDATES_PER_SECOND * race_seconds * metrics["racers"]
        wait_until(lambda: self.get_metrics()["updates_total"] >= expected_updates, f"{race_seconds} s of race updates")

    @contextmanager
    def expect_increase(self, metric_name: str, increase: int = 1) -> Iterator[None]:
        """On exit, waits until the counter `metric_name` has grown by `increase` since entry."""
        expected_value = self.get_metrics()[metric_name] + increase
        yield
        wait_until(lambda: self.get_metrics()[metric_name] >= expected_value, f"{metric_name} to reach {expected_value}")

    def wait_for_race(self) -> None:
        wait_until(lambda: any(lobby["racing"] for lobby in self.get_api("/lobbies")["lobbies"]), "a race to start")


class Server(HttpEndpoint):
    """A stampede-server process. `wrapper` is a command prefix, such as nohup; `name` names its directory and log."""

    def __init__(
        self, machine: Machine, *options: object, name: str = "server", data_directory: Path | None = None,
        wrapper: Sequence[object] = (),
    ):
        super().__init__("")
        self.machine = machine
        self.options = options
        self.wrapper = wrapper
        self.data_directory = data_directory or machine.directory / name
        self.log_file = machine.directory / f"{name}.log"
        self.port = 0
        self.start()

    def start(self) -> None:
        """Starts the process and waits for its start-up banner. A restart reuses the previous port."""
        program = self.machine.get_program_path("stampede-server")
        command = [program, *self.options, "--port", self.port, "--data", self.data_directory]
        if "--bind" not in self.options:
            command += ["--bind", "127.0.0.1"]
        with self.log_file.open("w") as log:
            self.process = self.machine.start([*self.wrapper, *command], log)

        def match_banner() -> re.Match[str] | None:
            assert self.process.poll() is None, self.read_log()
            return re.search(r"on port (\d+).*Fingerprint: +(\w+)", self.read_log(), re.DOTALL)

        port, self.fingerprint = wait_until(match_banner, "the server to start").groups()
        self.port = int(port)
        self.address = f"127.0.0.1:{port}"

    def read_log(self) -> str:
        return self.log_file.read_text()

    def list_connections(self, process_id: int) -> list[str]:
        """Returns the local addresses of the TCP connections from `process_id` to this server."""
        lines = self.machine.run("ss", "-Htnp", "state", "established", "dst", self.address).splitlines()
        return [line.split()[2] for line in lines if f"pid={process_id}," in line]

    def stop(self) -> None:
        self.process.terminate()
        assert self.process.wait(20) == 0, self.read_log()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def run_admin_command(self, *command: object) -> str:
        return self.machine.run("stampede-server", *command, "--data", self.data_directory, *self.options)

    def export_player_runs(self) -> list[Run]:
        """Returns the stored runs that have a player_id, which excludes those of filler bots and ghosts."""
        runs = [json.loads(line) for line in self.run_admin_command("export").splitlines()]
        return [run for run in runs if run["player_id"]]
