"""Upgrades a server to a build with a third version of Sprint's rules, on SQLite and on PostgreSQL.

The *-next-rules programs are the real ones, linked with tests/support/next_rules_catalogue.cpp. Survival stays at
version 1 in them, and their database schema is the same.
"""

import os
import subprocess
from typing import Any

from postgres import run_postgres
from programs import ROOT, Machine, Run, Server, collect_runs, create_machine

NEXT_RULES_SUFFIX = "-next-rules"


def build_next_rules_programs() -> None:
    targets = [program + NEXT_RULES_SUFFIX for program in ("stampede-server", "stampede-cli")]
    subprocess.check_call(["cmake", "--build", "build", "--parallel", str(os.cpu_count()), "--target", *targets], cwd=ROOT)


def get_board_entries(server: Server, mode: str, rules_version: int | None = None) -> list[Any]:
    """Returns the bots' board of `mode` for `rules_version`, or for the mode's current version if that is None."""
    rules_parameter = "" if rules_version is None else f"&rules={rules_version}"
    return list(server.get_api(f"/leaderboard?mode={mode}&players=bots{rules_parameter}")["entries"])


def get_run_responses(server: Server, runs: list[Run]) -> list[bytes]:
    """Returns the bodies of the run, replay and playback resources of each of `runs`."""
    return [server.get(f"/api/v1/runs/{run['run_id']}{suffix}") for run in runs for suffix in ("", "/replay", "/playback")]


def race_both_modes(machine: Machine, server: Server, name: str, bot_count: int) -> tuple[list[Run], list[Run]]:
    """Races `bot_count` bots in each mode concurrently. Returns the Sprint runs and the Survival runs."""
    options = ["--json", "--mode", "sprint", "--count", bot_count, "--name", f"{name}Sprint"]
    sprint_bots = machine.start(["stampede-cli", "bots", server.address, *options])
    survival_runs = machine.run_race(server.address, "--count", bot_count, "--name", f"{name}Survival")
    return collect_runs(sprint_bots), survival_runs


def verify_replay(machine: Machine, server: Server, run: Run) -> str:
    """Downloads the replay of `run`, and returns the output of stampede-cli verify."""
    replay_file = machine.directory / "run.stampede"
    replay_file.write_bytes(server.get(f"/api/v1/runs/{run['run_id']}/replay"))
    return machine.run("stampede-cli", "verify", replay_file)


def check_upgrade(machine: Machine, *server_options: object) -> None:
    server = Server(machine, *server_options)
    old_sprint_runs, old_survival_runs = race_both_modes(machine, server, "Old", 3)
    old_runs = old_sprint_runs + old_survival_runs
    # A playback includes the fillers, whose runs may be stored after the bots have their receipts.
    server.stop()
    server.start()
    old_responses, old_fingerprint = get_run_responses(server, old_runs), server.fingerprint
    old_sprint_board, old_survival_board = get_board_entries(server, "sprint"), get_board_entries(server, "survival")
    assert len(old_sprint_board) == len(old_survival_board) == 3
    server.run_admin_command("backup", backup_file := machine.directory / "old.db")
    server.stop()

    machine.program_suffix = NEXT_RULES_SUFFIX
    server.start()
    assert server.fingerprint == old_fingerprint
    assert get_board_entries(server, "sprint") == []
    assert get_board_entries(server, "sprint", rules_version=2) == old_sprint_board
    assert b"rules=2" in server.get("/boards?mode=sprint&players=bots")
    assert get_board_entries(server, "survival") == old_survival_board
    for response, old_response in zip(get_run_responses(server, old_runs), old_responses, strict=True):
        assert response == old_response, (response[:500], old_response[:500])
    for runs, expected_rules in (old_sprint_runs, "rules 2"), (old_survival_runs, "rules 1"):
        for run in runs:
            assert expected_rules in verify_replay(machine, server, run)

    [new_sprint_run], [new_survival_run] = race_both_modes(machine, server, "New", 1)
    assert server.get_api(f"/runs/{new_sprint_run['run_id']}")["rules"] == 3
    assert "rules 3" in verify_replay(machine, server, new_sprint_run)
    assert [entry["run_id"] for entry in get_board_entries(server, "sprint")] == [new_sprint_run["run_id"]]
    assert get_board_entries(server, "sprint", rules_version=2) == old_sprint_board
    assert server.get_api(f"/runs/{new_survival_run['run_id']}")["rules"] == 1
    expected_run_ids = {run["run_id"] for run in [*old_survival_runs, new_survival_run]}
    assert {entry["run_id"] for entry in get_board_entries(server, "survival")} == expected_run_ids
    assert "runs verify" in server.run_admin_command("verify")
    assert "Restored" in machine.run("stampede-server", "restore", backup_file, "--data", machine.directory / "restored")

    machine.program_suffix = ""
    assert "Update the game" in machine.expect_error("stampede-cli", "bots", server.address)
    server.stop()


def main() -> None:
    build_next_rules_programs()
    with create_machine() as machine:
        check_upgrade(machine)
    with run_postgres() as postgres, create_machine() as machine:
        check_upgrade(machine, "--database", postgres.url)
    print("On SQLite and PostgreSQL, Sprint 3 starts new boards, Survival's continue, and the old runs are unchanged.")


if __name__ == "__main__":
    main()
