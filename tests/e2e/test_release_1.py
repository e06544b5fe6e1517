"""Opens the data that release 1.0 stored, and compares it with what that release reported."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from postgres import run_postgres
from programs import ROOT, Machine, Server, wait_until
from terminal import Terminal

FIXTURES = ROOT / "tests" / "data" / "release-1.0"


def assert_superset(actual: Any, expected: Any, path: str) -> None:
    """Objects in `actual` may have more fields than in `expected`; everything else must be equal."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert key in actual, f"{path} has no field {key}"
            assert_superset(actual[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), path
        for index, value in enumerate(expected):
            assert_superset(actual[index], value, f"{path}[{index}]")
    else:
        assert actual == expected, path


def assert_matches_recording(server: Server, recording: Path) -> None:
    expected_runs = [json.loads(line) for line in (recording / "export.jsonl").read_text().splitlines()]
    assert_superset([json.loads(line) for line in server.run_admin_command("export").splitlines()], expected_runs, "export")
    assert f"All {len(expected_runs)} runs verify" in server.run_admin_command("verify")
    for run in expected_runs:
        assert server.get(f"/api/v1/runs/{run['run_id']}/replay").hex() == run.pop("replay_hex")
        assert_superset(server.get_api(f"/runs/{run['run_id']}"), run, run["run_id"])
    for path, expected in json.loads((recording / "api.json").read_text()).items():
        # Ratings are computed again with another model, from the same races.
        if path.endswith("period=rating"):
            expected = {"total": expected["total"]}
        elif expected.get("skill"):
            expected["skill"] = {"races": expected["skill"]["races"]}
        if path.startswith("/daily"):
            # The other fields describe the current date.
            expected = {"earlier": expected["earlier"]}
        # The title and the URL of a board name its rules if they are not the current ones.
        actual = json.loads(json.dumps(server.get_api(path)).replace(" (rules 1)", "").replace("&rules=1", ""))
        assert_superset(actual, expected, path)


def copy_sqlite_database(data_directory: Path) -> None:
    data_directory.mkdir()
    shutil.copy(FIXTURES / "sqlite" / "stampede.db", data_directory)


@pytest.fixture(autouse=True)
def use_recording_time_zone(machine: Machine) -> None:
    machine.environment["TZ"] = "UTC"


@pytest.fixture(params=["sqlite", "postgres"])
def restored_server(request: pytest.FixtureRequest, machine: Machine) -> Iterator[tuple[Server, Path]]:
    """Yields a server on a copy of each stored database, and the directory of its recorded responses."""
    recording = FIXTURES / request.param
    if request.param == "sqlite":
        copy_sqlite_database(machine.directory / "server")
        yield Server(machine), recording
        return
    with run_postgres() as postgres:
        machine.run("psql", postgres.url, "--set", "ON_ERROR_STOP=1", "--file", recording / "dump.sql")
        yield Server(machine, "--database", postgres.url), recording


def test_a_database_gives_the_recorded_responses_and_accepts_new_runs(
    machine: Machine, restored_server: tuple[Server, Path]
) -> None:
    server, recording = restored_server
    assert server.fingerprint == (recording / "fingerprint").read_text().strip()
    assert_matches_recording(server, recording)

    bot_key = machine.home / "bots" / f"{hashlib.sha256(b'banned-1').hexdigest()[:16]}.key"
    bot_key.parent.mkdir(parents=True)
    shutil.copy(recording / "banned-key", bot_key)
    assert "banned you" in machine.expect_error("stampede-cli", "bots", server.address, "--name", "Banned")

    [run] = machine.run_race(server.address)
    assert server.export_player_runs()[-1]["run_id"] == run["run_id"]


def test_a_spool_is_stored_with_the_recorded_results(machine: Machine) -> None:
    copy_sqlite_database(machine.directory / "server")
    spool = machine.directory / "server" / "spool"
    shutil.copytree(FIXTURES / "spool", spool, ignore=shutil.ignore_patterns("*.json*"))
    assert list(spool.glob("*.batch"))
    server = Server(machine)
    wait_until(lambda: not list(spool.glob("*.batch")), "the spool to be stored")
    assert_matches_recording(server, FIXTURES / "spool")


def test_a_profile_logs_in_as_the_same_player(machine: Machine) -> None:
    copy_sqlite_database(machine.directory / "server")
    shutil.copytree(FIXTURES / "profile", machine.home / "profiles" / "default")
    server = Server(machine)
    runs_before = server.export_player_runs()
    [player_id] = {run["player_id"] for run in runs_before if run["name"] == "Ada"}
    terminal = Terminal(machine, "--join", server.address, "--mode", "survival")
    [run] = terminal.send_keys_until("x", lambda: server.export_player_runs()[len(runs_before):], "a new run")
    assert (run["player_id"], run["name"]) == (player_id, "Ada")


def test_a_replay_of_each_game_verifies_with_the_recorded_result(machine: Machine) -> None:
    expected_outputs = json.loads((FIXTURES / "replays" / "verify.json").read_text())
    assert len(expected_outputs) == 8
    for file_name, expected_output in expected_outputs.items():
        assert machine.run("stampede-cli", "verify", FIXTURES / "replays" / file_name).strip() == expected_output
